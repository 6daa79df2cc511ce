/* Keeps track of the table, the seat and the game that the link has at the host. */
#include "kit/base/text.h"
#include "remote.h"

/* What is kept here is sent back as part of a command, so it must be one harmless word. */
void copy_word(char word[PARLOR_NAME], const char *text) {
    static const char allowed[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    print_into(word, PARLOR_NAME, "%.*s", (int)strspn(text, allowed), text);
}

static bool awaits_player(const json_t *event) {
    const json_t *seats = json_object_get(event, "seats");
    for (size_t i = 0; i < json_array_size(seats); i++)
        if (str_equal(json_text_at(json_array_get(seats, i), "presence"), "vacant"))
            return true;
    return false;
}

/* A seat is worth coming back to until its game has ended. */
void place_keep_ticket(remote *r, const json_t *event) {
    const parlor_host *host = r->host;
    if (json_object_get(event, "result")) {
        ticket_destroy(&r->ticket);
        return;
    }
    const json_t *kept = r->ticket.facts;
    if (!str_equal(json_text_at(kept, "token"), r->token))
        kept = NULL;
    const char *game = json_text_at(json_object_get(event, "game") ? event : kept, "game");
    json_t *options = json_object_get(json_object_get(event, "options") ? event : kept, "options");
    json_t *facts = json_pack("{ss ss ss ss ss ss sO*}", "host", r->title, "name",
                              host->setting(host, "name"), "opening", r->asked, "token", r->token,
                              "table", r->table, "game", game, "options", options);
    parlor_error error;
    if (!host->data_folder || !facts) {
        json_decref(facts);
    } else if (ticket_keep(&r->ticket, host->data_folder, facts, &error) < 0) {
        set_error(&error, "your seat cannot be kept for later: %s", error.message);
        host->warn(host, error.message);
    }
}

void place_show_best(remote *r, int64_t score) {
    r->best = MAX(r->best, score);
    r->host->set_counter(r->host->table, "Best", r->best);
}

void place_follow_game(remote *r, const json_t *event) {
    const char *name = json_text_at(event, "event");
    if (choice_has("seat|start|state|over|undo", name) ||
        (str_equal(name, "seats") && r->ticket.facts))
        place_keep_ticket(r, event);
    if (choice_has("start|state", name) && json_object_get(event, "score") && r->host->lingers) {
        r->best = -1;
        remote_send(r, FOR_BEST, NULL, "best");
    } else if (str_equal(name, "move") && r->best >= 0 && !json_object_get(event, "practice")) {
        place_show_best(r, json_number_at(event, "score"));
    }
}

void place_track(remote *r, const json_t *event) {
    const char *name = json_text_at(event, "event");
    if (json_object_get(event, "left")) {
        r->table[0] = r->token[0] = '\0';
        json_object_clear(r->tables);
        ticket_destroy(&r->ticket);
    } else if (choice_has("seat|seats|start|state", name)) {
        copy_word(r->table, json_text_at(event, "table"));
        if (str_equal(name, "seat") && !str_equal(json_text_at(event, "token"), r->token))
            r->asked = r->opening ? r->opening : "";
        r->opening = NULL;
    } else {
        return;
    }
    if (str_equal(name, "seat")) {
        copy_word(r->token, json_text_at(event, "token"));
        r->dozing = false;
        if (str_equal(r->token, r->sleeping_token))
            r->sleeping_token[0] = '\0';
    }
    char note[sizeof r->title + PARLOR_NAME + 64] = "";
    if (awaits_player(event))
        PRINT(note, "To take the free seat: parlor join %s %s", r->title, r->table);
    if (!str_equal(note, r->host->table->note))
        r->host->set_note(r->host, note);
}

/* A person is shown the list of tables, and may continue the game. A script is told without `left`,
 * so it keeps its seat here and can simply move on. Returns whether the line is for the table. */
bool place_sleep(remote *r, json_t *closed) {
    PRINT(r->sleeping_token, "%s", r->token);
    r->dozing = !r->host->lingers;
    if (r->dozing) {
        json_object_del(closed, "left");
        remote_feed(r, json_incref(closed));
    } else {
        ticket_put_aside(&r->ticket);
        place_track(r, closed);
    }
    return !r->dozing;
}
