/* Finds the table that the user has asked for: a seat of an earlier run first, if there is one. */
#include "kit/base/secrets.h"
#include "kit/base/text.h"
#include "remote.h"

#include <strings.h>

/* Nobody should take a seat, or wait for a board, only to find that it cannot be shown. */
int opening_check_game(const remote *r, const char *game, parlor_error *error) {
    if (!*game || r->host->has_game(r->host, game))
        return 0;
    return FAIL(error, "that table plays %.40s, and no plugin for that game is installed here",
                game);
}

int opening_check_table(const remote *r, const char *command, parlor_error *error) {
    const json_t *tables = json_object_get(r->known, "tables");
    if (!is_command(command, "join") && !is_command(command, "watch"))
        return 0;
    for (size_t i = 0; i < json_array_size(tables); i++)
        if (strcasecmp(json_text_at(json_array_get(tables, i), "table"), operand_of(command)) == 0)
            return opening_check_game(r, json_text_at(json_array_get(tables, i), "game"), error);
    return 0;
}

static bool return_to_seat(remote *r) {
    const parlor_host *host = r->host;
    ticket *t = &r->place.ticket;
    ticket_request request = {r->site.title,   host->setting(host, "name"),
                              r->account.name, r->opening,
                              host->lingers,   r->place.refused};
    if (!host->data_folder || is_command(r->opening, "watch") ||
        str_equal(host->setting(host, "new"), "on") ||
        (t->fd < 0 && !ticket_find(t, host->data_folder, &request)))
        return false;
    char command[COMMAND_WITH_WORD];
    place_spell_return(r, json_text_at(t->facts, "id"), json_text_at(t->facts, "token"), command);
    remote_send(r, FOR_RETURNING, NULL, command);
    return true;
}

/* A try that was begun on another device has no ticket here, and a second one would be refused. */
static bool return_to_daily_game(remote *r) {
    char game[PARLOR_NAME], command[COMMAND_WITH_WORD];
    if (r->opening != r->errand.daily)
        return false;
    copy_word(game, operand_of(r->opening));
    const json_t *begun = account_daily_game(r, game);
    if (!*json_text_at(begun, "table"))
        return false;
    place_spell_return(r, json_text_at(begun, "id"), "", command);
    remote_send(r, FOR_OPENING, NULL, command);
    return true;
}

static void begin(remote *r) {
    parlor_error error;
    if (r->errand.daily && *r->account.name)
        r->opening = r->errand.daily;
    if (return_to_daily_game(r) || return_to_seat(r))
        return;
    if (opening_check_table(r, r->opening, &error) < 0)
        remote_finish(r, error.message);
    else
        remote_send(r, FOR_OPENING, NULL, r->opening);
}

static void go_back(remote *r) {
    const place *p = &r->place;
    char command[COMMAND_WITH_WORD];
    if (*p->token) {
        place_spell_return(r, p->id, p->token, command);
        remote_send(r, FOR_OPENING, NULL, command);
    }
    waiting_renew(r);
    PRINT(command, "watch %s", p->table);
    if (*p->table && !*p->token && !*r->waiting.recording)
        remote_send(r, FOR_OPENING, NULL, command);
}

void opening_arrive(remote *r) {
    r->arrived = true;
    if (r->errand.is_bot)
        remote_send(r, FOR_NAMING, NULL, "bot");
    account_send_name(r);
    if (r->opening) {
        begin(r);
    } else if (*r->place.table || waiting_goes_on(r)) {
        go_back(r);
    } else {
        json_decref(r->tables);
        r->tables = json_deep_copy(r->known);
        waiting_set_note(r);
        remote_feed(r, json_incref(r->known));
    }
    exchanges_send(&r->unsent, &r->sent, r->link);
}

/* A token outlasts a rematch, so the end that its refusal tells of may be an earlier game's. `id`
 * is "" if the game had yet to begin. */
static bool tells_end_of(const json_t *refusal, const char *id) {
    const json_t *ended = json_object_get(refusal, "ended");
    return ended && (!*id || str_equal(json_text_at(ended, "id"), id));
}

/* A host that tells of a game's end knows the token, so its word is final. */
static void give_up_ticket(place *p, const json_t *refusal) {
    if (!p->refused)
        p->refused = json_object();
    json_put(p->refused, json_text_at(p->ticket.facts, "token"), json_true());
    (json_object_get(refusal, "ended") ? ticket_destroy : ticket_doubt)(&p->ticket);
}

/* A host that cannot say yet is no reason to give a game up. */
void opening_seat_gone(remote *r, const json_t *event) {
    if (!choice_has("bad-token|no-such-table", json_text_at(event, "code"))) {
        remote_fail(r, event);
        return;
    }
    parlor_error told;
    const char *id = json_text_at(r->place.ticket.facts, "id");
    bool is_known = account_has_heard_of(r, id);
    if (tells_end_of(event, id))
        set_error(&told, "while you were away, %.200s", json_text_at(event, "message"));
    else
        set_error(&told, "while you were away, your table %.20s closed",
                  json_text_at(r->place.ticket.facts, "table"));
    bool was_told = json_object_get(r->place.ticket.facts, "refused") && !tells_end_of(event, id);
    give_up_ticket(&r->place, event);
    if (was_told && r->opening) {
        begin(r);
        return;
    }
    bool by_code = !r->opening || is_command(r->opening, "join");
    /* Another of the account's devices may only have changed the token. */
    if (by_code && (!r->opening || !*r->account.name || json_object_get(event, "ended"))) {
        remote_finish(r, told.message);
        return;
    }
    if (!by_code && !is_known)
        r->host->warn(r->host, told.message);
    begin(r);
}

/* `parlor join` takes any word that is no game here for a table's code. */
static bool may_have_meant_game(const remote *r) {
    const parlor_host *host = r->host;
    return r->opening && is_command(r->opening, "join") &&
           (!secret_may_be_code(operand_of(r->opening)) || host->setting(host, "vs") ||
            host->setting(host, "side"));
}

void opening_table_gone(remote *r, const json_t *event) {
    place *p = &r->place;
    if (str_equal(json_text_at(event, "code"), "bad-token"))
        give_up_ticket(p, event);
    ticket_put_aside(&p->ticket);
    parlor_error told = {"The table closed while the link was down."};
    if (r->opening && str_equal(json_text_at(event, "code"), "unknown-command")) {
        set_error(&told, "%s has no pairing and no races; it may run Parlor 1.0", r->site.title);
        remote_finish(r, told.message);
        return;
    }
    if (str_equal(json_text_at(event, "code"), "no-such-table") && may_have_meant_game(r)) {
        set_error(
            &told,
            "there is no table '%.40s', and no plugin for a game of that name is installed here",
            operand_of(r->opening));
        remote_finish(r, told.message);
        return;
    }
    bool outlives_table = *p->table && waiting_goes_on(r);
    bool tells_end = tells_end_of(event, p->id);
    if (r->opening || !(r->host->lingers || r->errand.stays || outlives_table)) {
        if (json_object_get(event, "ended") && !tells_end)
            remote_finish(r, "the table closed while the link was down");
        else
            remote_fail(r, event);
        return;
    }
    if (tells_end && !p->has_ended && !account_has_heard_of(r, p->id))
        set_error(&told, "While the link was down, %.200s.", json_text_at(event, "message"));
    else if (!*p->table)
        set_error(&told, "The link is back, but %.200s.", json_text_at(event, "message"));
    remote_feed(r, json_pack("{ss ss so}", "event", "closed", "left",
                             *p->table ? p->table : r->waiting.race, "message",
                             json_safe_string(told.message)));
    if (!*p->table)
        waiting_clear(&r->waiting);
    else if (*p->token)
        waiting_outlive_seat(r);
    p->table[0] = p->token[0] = '\0';
    p->owned = p->has_vacancy = false;
    json_object_clear(r->tables);
    waiting_set_note(r);
}

void opening_follow_player(remote *r, const json_t *event) {
    place *p = &r->place;
    const char *name = json_text_at(event, "event");
    char table[PARLOR_NAME], command[COMMAND_WITH_WORD];
    copy_word(table, json_text_at(event, "next"));
    PRINT(command, "watch %s", table);
    if (str_equal(name, "closed") && *table && !*p->token && r->host->lingers)
        remote_send(r, FOR_CLIENT, NULL, command);
    if (str_equal(name, "turn") && p->dozing && str_equal(json_text_at(event, "id"), p->id)) {
        remote_send(r, FOR_OPENING, NULL, p->wake);
        p->dozing = false;
    }
}
