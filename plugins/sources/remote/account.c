/* Who the user is at the host: signs in on each link, and keeps and forgets keys as the host gives
 * and revokes them. A key goes to the host that gave it, to the keyring and to the player's own
 * script, and never into a warning or an error. */
#include "kit/base/text.h"
#include "remote.h"

#include <stdlib.h>
#include <unistd.h>

static const char *local_name(const remote *r) {
    return r->host->setting(r->host, "name");
}

/* Whoever gives another name for this run wants to play under it, as a bot's script does. */
void account_load(remote *r) {
    const errand *e = &r->errand;
    keyring ring = ring_of(r);
    kept_key found;
    if (e->only_asks || e->login || e->is_bot)
        return;
    if (((e->named || e->registers) && keyring_find(&ring, local_name(r), &found)) ||
        (!e->registers && keyring_find(&ring, NULL, &found) &&
         (!e->named || str_equal(found.local_name, local_name(r)))))
        r->account.key = found;
}

void account_spell_login(remote *r, const char *word, buffer *command) {
    keyring ring = ring_of(r);
    kept_key *chosen = &r->account.chosen;
    buffer_print(command, "login %s", keyring_find(&ring, word, chosen) ? chosen->key : word);
}

bool account_sign_in(remote *r) {
    buffer command = {0};
    if (*r->account.key.key)
        buffer_print(&command, "login %s", r->account.key.key);
    else if (r->errand.login)
        account_spell_login(r, r->errand.login, &command);
    else if (r->errand.registers)
        buffer_print(&command, "register %s", local_name(r));
    else
        return false;
    remote_send(r, *r->account.key.key ? FOR_LOGIN : FOR_ENROLLING, NULL, buffer_text(&command));
    buffer_free(&command);
    return true;
}

/* A screen builds its pages from the line, so it is also told what only this side knows: whose keys
 * are kept, and whether the user came to watch. Releases `told`. */
static void show(remote *r, json_t *told) {
    keyring ring = ring_of(r);
    if (r->host->lingers) {
        json_put(told, "kept_names", keyring_names(&ring, r->errand.named ? local_name(r) : NULL));
        json_put(told, "came_to_watch", json_boolean(!r->errand.joins));
    }
    remote_feed(r, told);
}

/* Shows the line with a message of our own, and without a key. */
static void retell(remote *r, const json_t *event, const char *message, bool kept) {
    json_t *told = json_deep_copy(event);
    json_object_del(told, "key");
    buffer text = {0};
    buffer_add(&text, message);
    remote_add_endings(&text, event);
    json_put(told, "message", json_safe_string(buffer_text(&text)));
    buffer_free(&text);
    if (kept)
        json_put(told, "kept", json_true());
    show(r, told);
}

/* The command that made the device ends only with this one, or a script might quit first. */
static void name_device(remote *r) {
    char machine[256] = "", word[PARLOR_NAME], command[COMMAND_WITH_WORD];
    gethostname(machine, sizeof machine - 1);
    copy_word(word, machine);
    PRINT(command, "device Terminal%s%.20s", *word ? " on " : "", word);
    parlor_request *request = answering(r)->request;
    answering(r)->request = NULL;
    remote_send(r, FOR_NOBODY, request, command);
}

/* For the answer to `register` or `login`. Without a new key in it, the one that we sent holds. */
static bool keep_key(remote *r, const json_t *event) {
    const char *given = json_text_at(event, "key");
    kept_key *key = &r->account.key;
    const char *sent = operand_of(answering(r)->command);
    copy_word(key->key, *given || !exchange_is(answering(r), "login") ? given : sent);
    PRINT(key->account, "%s", r->account.name);
    PRINT(key->local_name, "%s", local_name(r));
    if (*given)
        name_device(r);
    keyring ring = ring_of(r);
    parlor_error told = {"the host gave none that can be used"};
    kept_key old;
    /* A host that lets the name be claimed does not know the key that we may have for it. */
    if (exchange_is(answering(r), "register") && keyring_find(&ring, key->account, &old))
        keyring_note_refusal(&ring, &old, &(parlor_error){""});
    if (!*key->key || (*given && !str_equal(given, key->key)) ||
        keyring_keep(&ring, key, &told) < 0) {
        set_error(&told, "your key cannot be kept: %s; save one from the command `recovery`",
                  told.message);
        r->host->warn(r->host, told.message);
        return true;
    }
    if (!*given || !r->errand.for_people)
        return true;
    set_error(&told,
              "You are %s. Parlor keeps this device's key, and signs you in from now on.\n"
              "`link` adds another device, and `recovery` makes a key to put somewhere safe.",
              key->account);
    retell(r, event, told.message, true);
    return false;
}

static void forget_key(remote *r, const char *why) {
    keyring ring = ring_of(r);
    parlor_error told;
    if (keyring_forget(&ring, &r->account.key, &told) < 0)
        r->host->warn(r->host, told.message);
    set_error(&told, "%s %s, so the key for %s is forgotten and you are a guest", r->site.title,
              why, r->account.key.account);
    if (*why)
        r->host->warn(r->host, told.message);
    r->account.key = (kept_key){0};
}

static bool log_out(remote *r, const json_t *event) {
    keyring ring = ring_of(r);
    parlor_error told;
    const kept_key *key = &r->account.key;
    int status = keyring_sign_out(&ring, key, &told);
    if (status < 0)
        r->host->warn(r->host, told.message);
    set_error(&told,
              "You are a guest. Your key stays on this computer: `login %s` signs you in again.\n"
              "To destroy it, sign in and `revoke` this device.",
              key->account);
    if (status < 0 || !r->errand.for_people)
        return true;
    retell(r, event, told.message, true);
    return false;
}

/* A ban can be lifted, so that key is kept. */
static bool hear_as_guest(remote *r, const json_t *event) {
    const char *cause = json_text_at(event, "cause");
    bool as_it_is = true;
    if (!*r->account.key.key)
        return true;
    if (exchange_is(answering(r), "revoke|delete-account") && !str_equal(cause, "banned"))
        forget_key(r, "");
    else if (str_equal(cause, "revoked"))
        forget_key(r, "has revoked this device");
    else if (str_equal(cause, "deleted"))
        forget_key(r, "has deleted the account");
    else if (!*cause && exchange_is(answering(r), "logout"))
        as_it_is = log_out(r, event);
    r->account.key = (kept_key){0};
    return as_it_is;
}

static bool take_account(remote *r, const json_t *event) {
    account *a = &r->account;
    parlor_error unused;
    const char *name = json_text_at(event, "name");
    PRINT(a->name, "%s", name_check(name, &unused) == 0 ? name : "");
    json_decref(a->games);
    a->games = json_incref(json_object_get(event, "games"));
    if (json_object_get(event, "ended")) {
        json_decref(a->with_endings);
        a->with_endings = json_deep_copy(event);
        json_object_del(a->with_endings, "key");
    }
    if (!*a->name) {
        r->place.owned = false;
        return hear_as_guest(r, event);
    }
    unknown_key_settle(r);
    free(r->errand.login);
    r->errand.login = NULL;
    r->errand.registers = a->name_is_taken = false;
    return answering_for(r) == FOR_LOGIN || !exchange_is(answering(r), "register|login") ||
           keep_key(r, event);
}

bool account_hear(remote *r, const json_t *event) {
    bool as_it_is = take_account(r, event);
    if (as_it_is && r->host->lingers)
        show(r, json_deep_copy(event));
    return as_it_is && !r->host->lingers;
}

static void fail_to_enrol(remote *r, const json_t *event) {
    const char *code = json_text_at(event, "code"), *title = r->site.title;
    parlor_error error;
    if (str_equal(code, "unknown-command")) {
        set_error(&error, "%s has no accounts; it may run Parlor 1.0", title);
    } else if (str_equal(code, "bad-key")) {
        set_error(&error, "%s knows no such code or key; a code lasts ten minutes and works once",
                  title);
    } else if (str_equal(code, "name-taken")) {
        set_error(&error, "the name %s is taken at %s; choose another with --name, or use --login",
                  local_name(r), title);
    } else {
        remote_fail(r, event);
        return;
    }
    remote_finish(r, error.message);
}

void account_refused(remote *r, const json_t *event) {
    const char *code = json_text_at(event, "code"), *why = json_text_at(event, "message");
    if (answering_for(r) == FOR_ENROLLING) {
        fail_to_enrol(r, event);
    } else if (str_equal(code, "bad-key")) {
        unknown_key_put_aside(r);
        account_sign_in(r); /* with a spare key; or --register may still be wanted */
    } else if (choice_has("limit|unavailable", code) && r->place.owned) {
        remote_retry_later(r, "The host cannot sign you in yet; trying again");
    } else if (!str_equal(code, "unknown-command")) {
        parlor_error told;
        set_error(&told, "%s does not sign in %s, so you are a guest: %.200s", r->site.title,
                  r->account.key.account, strcasestr(why, r->account.key.key) ? code : why);
        r->host->warn(r->host, told.message);
    }
}

void account_send_name(remote *r) {
    char command[COMMAND_WITH_WORD];
    PRINT(command, "name %s", local_name(r));
    r->account.name_is_taken = false;
    if (!*r->account.name && !r->errand.only_asks)
        remote_send(r, FOR_NAMING, NULL, command);
}

void account_tell_of_name(remote *r) {
    if (!r->account.name_is_taken || r->account.has_told_of_name)
        return;
    r->account.has_told_of_name = true;
    parlor_error told;
    set_error(&told,
              "the name %s belongs to an account at %s, so you play without it; "
              "use --login if it is yours, or another --name",
              local_name(r), r->site.title);
    r->host->warn(r->host, told.message);
}

bool account_has_heard_of(const remote *r, const char *id) {
    const json_t *ended = json_object_get(r->account.with_endings, "ended");
    for (size_t i = 0; *id && i < json_array_size(ended); i++)
        if (str_equal(json_text_at(json_array_get(ended, i), "id"), id))
            return true;
    return false;
}

const json_t *account_game(const remote *r, const char *id) {
    for (size_t i = 0; *r->account.name && *id && i < json_array_size(r->account.games); i++)
        if (str_equal(json_text_at(json_array_get(r->account.games, i), "id"), id))
            return json_array_get(r->account.games, i);
    return NULL;
}

const json_t *account_daily_game(const remote *r, const char *game) {
    for (size_t i = 0; i < json_array_size(r->account.games); i++) {
        const json_t *entry = json_array_get(r->account.games, i);
        if (str_equal(json_text_at(entry, "game"), game) &&
            json_object_get(json_object_get(entry, "terms"), "daily"))
            return entry;
    }
    return NULL;
}
