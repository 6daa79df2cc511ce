/* Keeps track of the table, the seat and the game that the link has at the host. */
#include "kit/base/text.h"
#include "remote.h"

static bool awaits_player(const json_t *event) {
    const json_t *seats = json_object_get(event, "seats");
    for (size_t i = 0; i < json_array_size(seats); i++)
        if (str_equal(json_text_at(json_array_get(seats, i), "presence"), "vacant"))
            return true;
    return false;
}

static json_t *latest(const json_t *event, const json_t *kept, const char *key) {
    return json_object_get(json_object_get(event, key) ? event : kept, key);
}

/* A seat is worth coming back to until its game has ended. */
void place_keep_ticket(remote *r, const json_t *event) {
    const parlor_host *host = r->host;
    place *p = &r->place;
    if (json_object_get(event, "result")) {
        ticket_destroy(&p->ticket);
        return;
    }
    const json_t *kept = p->ticket.facts;
    if (!str_equal(json_text_at(kept, "token"), p->token))
        kept = NULL;
    json_t *facts =
        json_pack("{ss ss ss ss ss ss ss* sO* sO* sO*}", "host", r->site.title, "name",
                  host->setting(host, "name"), "opening", p->asked, "token", p->token, "table",
                  p->table, "id", p->id, "account", p->owned ? r->account.key.account : NULL,
                  "game", latest(event, kept, "game"), "options", latest(event, kept, "options"),
                  "terms", latest(event, kept, "terms"));
    parlor_error error;
    if (!host->data_folder || !facts) {
        json_decref(facts);
    } else if (ticket_keep(&p->ticket, host->data_folder, facts, &error) < 0) {
        set_error(&error, "your seat cannot be kept for later: %s", error.message);
        host->warn(host, error.message);
    }
}

void place_show_best(remote *r, int64_t score) {
    if (!r->place.is_scored)
        return;
    r->place.best = MAX(r->place.best, score);
    r->host->set_counter(r->host->table, "Best", r->place.best);
}

void place_follow_game(remote *r, const json_t *event) {
    const char *name = json_text_at(event, "event");
    if (choice_has("seat|start|state|over|undo", name) ||
        (str_equal(name, "seats") && r->place.ticket.facts))
        place_keep_ticket(r, event);
    if (choice_has("start|state", name)) {
        r->place.best = -1;
        r->place.is_scored = json_object_get(event, "score") != NULL;
        if (r->place.is_scored && r->host->lingers)
            remote_send(r, FOR_BEST, NULL, "best");
    } else if (str_equal(name, "move") && r->place.best >= 0 &&
               !json_object_get(event, "practice")) {
        place_show_best(r, json_number_at(event, "score"));
    }
}

/* An account's token changes whenever any of its devices sits down, but its table is its own. */
static void note_how_to_wake(place *p) {
    PRINT(p->wake, p->owned ? "join %s" : "rejoin %s", p->owned ? p->table : p->token);
}

/* Only a game that the account still has is asked for by its table, whose code may be another's by
 * now. The token is what tells how any other has ended. */
void place_spell_return(const remote *r, const char *id, const char *token,
                        char command[COMMAND_WITH_WORD]) {
    char word[PARLOR_NAME];
    const char *table = json_text_at(account_game(r, id), "table");
    copy_word(word, *table ? table : token);
    print_into(command, COMMAND_WITH_WORD, "%s %s", *table ? "join" : "rejoin", word);
}

/* Stepping away, going to watch or signing out leaves the seat held; only `leave` gives it up. */
static void take_leave(remote *r, const json_t *event) {
    place *p = &r->place;
    bool is_held = str_equal(json_text_at(event, "event"), "ok")
                       ? !exchange_is(answering(r), "leave")
                       : json_flag_at(event, "asleep");
    if (is_held && *p->token && p->ticket.facts)
        note_how_to_wake(p);
    (is_held ? ticket_put_aside : ticket_destroy)(&p->ticket);
    p->table[0] = p->token[0] = p->id[0] = '\0';
    p->owned = p->has_vacancy = p->dozing = p->is_scored = p->has_ended = false;
    json_object_clear(r->tables);
}

static void take_seat(remote *r, const json_t *event) {
    place *p = &r->place;
    const char *token = json_text_at(event, "token");
    bool is_back = answering_for(r) == FOR_OPENING && *p->token;
    if (!str_equal(token, p->token) && !is_back)
        p->asked = r->opening                               ? r->opening
                   : r->waiting.asked && waiting_goes_on(r) ? r->waiting.asked
                                                            : "";
    if (!is_back)
        p->id[0] = '\0';
    copy_word(p->token, token);
    p->seat = (size_t)json_number_at(event, "seat");
    p->owned = *r->account.name != '\0';
    p->dozing = false;
    const char *woken = operand_of(p->wake);
    if (*woken && (str_equal(woken, p->token) || str_equal(woken, p->table)))
        p->wake[0] = '\0';
}

void place_track(remote *r, const json_t *event) {
    place *p = &r->place;
    const char *name = json_text_at(event, "event");
    if (json_is_string(json_object_get(event, "left"))) {
        take_leave(r, event);
        return;
    }
    if (choice_has("start|state|over|undo", name))
        p->has_ended = json_is_string(json_object_get(event, "result"));
    if (!choice_has("seat|seats|start|state", name))
        return;
    copy_word(p->table, json_text_at(event, "table"));
    p->has_vacancy = awaits_player(event);
    if (str_equal(name, "seat")) {
        take_seat(r, event);
    } else if (!str_equal(name, "seats")) {
        copy_word(p->id, json_text_at(event, "id"));
        p->owned &= !json_is_true(json_array_get(json_object_get(event, "guests"), p->seat));
    }
    r->opening = NULL;
}

/* A person is shown the list of tables, and may continue the game. A script is told without `left`,
 * so it keeps its seat here and can simply move on. Returns whether the line is for the table. */
bool place_sleep(remote *r, json_t *closed) {
    note_how_to_wake(&r->place);
    if (r->host->lingers) {
        place_track(r, closed);
        return true;
    }
    r->place.dozing = true;
    json_object_del(closed, "left");
    remote_feed(r, json_incref(closed));
    return false;
}
