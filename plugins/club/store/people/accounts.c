#include "store/people/accounts.h"

#include "kit/base/text.h"
#include "store/exclusions.h"
#include "store/games/endings.h"
#include "store/games/own_games.h"
#include "store/people/keys.h"
#include "store/people/likeness.h"
#include "store/people/names.h"

#include <sha2.h>
#include <string.h>

enum { ID_DIGITS = 16 };

/* A key is in no message, so that a frontend which only prints that cannot give it away. */
static void welcome(store *s, task *t, const holder *h, int64_t device, const char *key) {
    json_t *line = json_pack("{ss ss ss* sI}", "event", "account", "name", h->name, "key", key,
                             "device", (json_int_t)device);
    buffer text = {0};
    buffer_print(&text, "You are signed in as %s.", h->name);
    endings_add_unheard(s, h->id, line, &text);
    own_games_add(s, h->id, t->date, line, &text);
    task_answer(t, line, &text);
    t->found = json_pack("{ss ss sI}", "id", h->id, "name", h->name, "device", (json_int_t)device);
}

static void welcome_new_device(store *s, task *t, const holder *h) {
    char key[SECRET_TEXT];
    welcome(s, t, h, keys_add_device(s, h->id, t->date, key), key);
}

static bool is_reserved(const likeness *wanted, const char *reserved) {
    for (char name[32]; choice_next(&reserved, name, sizeof name);) {
        likeness other;
        likeness_of(name, &other);
        if (likeness_is_shared(wanted, &other))
            return true;
    }
    return false;
}

static bool imitates_guest_mark(const likeness *wanted) {
    return strstr(wanted->forms[0], "(guest)") || strstr(wanted->forms[1], "(guest)");
}

static void make_account(store *s, task *t) {
    likeness wanted;
    likeness_of(t->operand, &wanted);
    holder h;
    if (!*wanted.forms[0] || !*wanted.forms[1]) {
        task_refuse(t, "bad-option", "a name needs something that can be seen");
    } else if (str_equal(t->operand, ".") || str_equal(t->operand, "..")) {
        task_refuse(t, "bad-option", "that name could have no address; add a letter");
    } else if (imitates_guest_mark(&wanted)) {
        task_refuse(t, "bad-option", "that name would look like a guest's; leave out (guest)");
    } else if (is_reserved(&wanted, json_text_at(t->given, "reserved"))) {
        task_refuse(t, "name-taken", "the name %s is kept for a computer player or for guests",
                    t->operand);
    } else if (names_find(s, t->operand, &h)) {
        task_refuse(t, "name-taken", "the name %s is taken; if it is yours, sign in with its key",
                    h.name);
    } else {
        secret_draw(h.id);
        h.id[ID_DIGITS] = '\0';
        PRINT(h.name, "%s", t->operand);
        sql_run(&s->db, "INSERT INTO accounts (id, name, since) VALUES (?, ?, ?)", "tti", h.id,
                h.name, t->date);
        names_add(s, h.id, h.name);
        welcome_new_device(s, t, &h);
    }
}

const chore chore_register = {make_account, CHORE_MUST_LAST};

/* A recovery key has to work whatever has become of the devices, so it displaces the stalest. */
static void make_room(store *s, const char *account) {
    if (keys_count_devices(s, account) >= MOST_DEVICES)
        sql_run(&s->db,
                "DELETE FROM keys WHERE hash ="
                " (SELECT hash FROM keys WHERE account = ? AND kind = 0 ORDER BY seen LIMIT 1)",
                "t", account);
}

static void sign_in(store *s, task *t) {
    key_use use;
    holder h;
    if (!keys_find(s, t->operand, t->date, &use) || !names_of_account(s, use.account, &h)) {
        task_refuse(t, "bad-key",
                    key_is_short(t->operand)
                        ? "that code is wrong, has been used or is more than ten minutes old"
                        : "no account has that key; it may have been revoked");
    } else if (exclusions_have(s, h.id)) {
        task_refuse(t, "not-allowed", "the account %s is banned from this host", h.name);
    } else if (use.kind == KEY_DEVICE) {
        welcome(s, t, &h, use.device, NULL);
    } else {
        if (use.kind == KEY_LINK)
            keys_remove(s, h.id, KEY_LINK);
        make_room(s, h.id);
        welcome_new_device(s, t, &h);
    }
}

const chore chore_login = {sign_in, CHORE_MUST_LAST};

static void describe(store *s, task *t) {
    holder h;
    if (names_of_account(s, t->account, &h))
        welcome(s, t, &h, t->device, NULL);
    else
        task_refuse(t, "not-allowed", "your account has been deleted");
}

const chore chore_account = {describe, 0};

static bool note_game_for_two(void *user, const parlor_record *r) {
    *(bool *)user |= r->seats > 1 && *r->token_hashes[0] && *r->token_hashes[1];
    return true;
}

/* Leaving must be no way out of a loss. The games themselves stay, since they are the opponents'
 * too. */
static void delete_account(store *s, task *t) {
    static const char *const traces[] = {
        "DELETE FROM accounts WHERE id = ?",
        "DELETE FROM keys WHERE account = ?",
        "DELETE FROM ratings WHERE account = ?",
        "DELETE FROM rating_steps WHERE account = ?",
        "DELETE FROM dealings WHERE account = ?",
        "DELETE FROM unheard WHERE account = ?",
        "DELETE FROM plays WHERE account = ? AND account != '' AND ended > 0"};
    holder h;
    bool is_playing = false;
    parlor_error unused;
    int status = s->ledger->games(s->ledger, &(parlor_search){.account = t->account},
                                  note_game_for_two, &is_playing, &unused);
    if (!names_find(s, t->operand, &h) || !str_equal(h.id, t->account)) {
        task_refuse(t, "bad-option",
                    "that is not your account's name; `delete-account NAME` deletes it for good");
    } else if (is_playing) {
        task_refuse(t, "not-allowed",
                    "finish or resign your games against other people first; `account` lists them");
    } else if (status != 0 || s->is_behind || s->is_unsure) {
        task_refuse(t, "unavailable",
                    "the host has yet to count its latest games; try again in a moment");
    } else {
        names_remove(s, &h);
        for (size_t i = 0; i < COUNT_OF(traces); i++)
            sql_run(&s->db, traces[i], "t", h.id);
        exclusions_set(s, h.id, true);
        t->found = json_object();
    }
}

const chore chore_delete_account = {delete_account, CHORE_NEEDS_GAMES | CHORE_MUST_LAST};

static void check_name(store *s, task *t) {
    holder h;
    if (names_find(s, t->operand, &h) && !str_equal(h.id, t->account))
        task_refuse(t, "name-taken",
                    "the name %s belongs to an account; choose another, or sign in with its key",
                    h.name);
}

const chore chore_check_name = {check_name, 0};

static void check_token(store *s, task *t) {
    char hash[PARLOR_TOKEN_HASH];
    SHA256Data((const uint8_t *)t->operand, strlen(t->operand), hash);
    parlor_record r = {0};
    parlor_error unused;
    if (sql_number(&s->db, "SELECT 1 FROM accounts LIMIT 1"))
        s->ledger->games(s->ledger, &(parlor_search){.token_hash = hash}, take_record, &r, &unused);
    const char *owner = r.accounts[str_equal(r.token_hashes[1], hash)];
    if (!*owner || *r.result || str_equal(owner, t->account))
        return;
    if (exclusions_have(s, owner) ||
        sql_run(&s->db, "SELECT 1 FROM accounts WHERE id = ? AND revoked_at >= ?", "ti", owner,
                r.started))
        task_refuse(t, "bad-token", "that seat is an account's; sign in to take it back");
}

const chore chore_check_token = {check_token, 0};

static void check_members(store *s, task *t) {
    t->found = json_array();
    for (size_t i = 0; i < json_array_size(t->given); i++) {
        const char *account = json_string_value(json_array_get(json_array_get(t->given, i), 0));
        json_int_t device = json_integer_value(json_array_get(json_array_get(t->given, i), 1));
        holder h;
        const char *cause = !names_of_account(s, account, &h)       ? "deleted"
                            : exclusions_have(s, account)           ? "banned"
                            : !keys_have_device(s, account, device) ? "revoked"
                                                                    : NULL;
        if (cause)
            json_array_append_new(t->found, json_pack("[sIs]", account, device, cause));
    }
}

const chore chore_check_members = {check_members, 0};
