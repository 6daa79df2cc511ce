/* Finds the table that the user has asked for: a seat of an earlier run first, if there is one. */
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
        if (strcasecmp(json_text_at(json_array_get(tables, i), "table"),
                       strchr(command, ' ') + 1) == 0)
            return opening_check_game(r, json_text_at(json_array_get(tables, i), "game"), error);
    return 0;
}

static bool return_to_seat(remote *r) {
    const parlor_host *host = r->host;
    ticket_request request = {r->title, host->setting(host, "name"), r->opening, host->lingers};
    if (!host->data_folder || is_command(r->opening, "watch") ||
        str_equal(host->setting(host, "new"), "on") ||
        (r->ticket.fd < 0 && !ticket_find(&r->ticket, host->data_folder, &request)))
        return false;
    char token[PARLOR_NAME], command[2 * PARLOR_NAME];
    copy_word(token, json_text_at(r->ticket.facts, "token"));
    PRINT(command, "rejoin %s", token);
    remote_send(r, FOR_RETURNING, NULL, command);
    return true;
}

void opening_begin(remote *r) {
    parlor_error error;
    if (return_to_seat(r))
        return;
    if (opening_check_table(r, r->opening, &error) < 0)
        remote_finish(r, error.message);
    else
        remote_send(r, FOR_OPENING, NULL, r->opening);
}

/* A host that cannot say yet is no reason to give a game up. */
void opening_seat_gone(remote *r, const json_t *event) {
    if (!str_equal(json_text_at(event, "code"), "bad-token")) {
        remote_fail(r, event);
        return;
    }
    parlor_error told;
    if (json_object_get(event, "ended"))
        set_error(&told, "while you were away, %.200s", json_text_at(event, "message"));
    else
        set_error(&told, "while you were away, your table %.20s closed",
                  json_text_at(r->ticket.facts, "table"));
    ticket_destroy(&r->ticket);
    if (is_command(r->opening, "join")) {
        remote_finish(r, told.message);
        return;
    }
    r->host->warn(r->host, told.message);
    opening_begin(r);
}

void opening_table_gone(remote *r, const json_t *event) {
    if (str_equal(json_text_at(event, "code"), "bad-token"))
        ticket_destroy(&r->ticket);
    ticket_put_aside(&r->ticket);
    if (r->opening || !r->host->lingers) {
        remote_fail(r, event);
        return;
    }
    parlor_error told = {"The table closed while the link was down."};
    if (json_object_get(event, "ended"))
        set_error(&told, "While the link was down, %.200s.", json_text_at(event, "message"));
    remote_feed(r, json_pack("{ss ss so}", "event", "closed", "left", r->table, "message",
                             json_safe_string(told.message)));
    r->table[0] = r->token[0] = '\0';
}

void opening_follow_player(remote *r, const json_t *event) {
    char table[PARLOR_NAME], command[2 * PARLOR_NAME];
    copy_word(table, json_text_at(event, "next"));
    PRINT(command, "watch %s", table);
    if (*table && !*r->token && r->host->lingers &&
        str_equal(json_text_at(event, "event"), "closed"))
        remote_send(r, FOR_CLIENT, NULL, command);
}
