/* Keeps track of what the link is at the host for besides a table: an opponent, a race, or a past
 * game. The host forgets these with the link, so they are asked for again on the next. */
#include "kit/base/text.h"
#include "remote.h"

#include <stdlib.h>

void waiting_clear(waiting *w) {
    free(w->pairing);
    *w = (waiting){0};
}

/* What the user's own opening has led to stays that over later links. */
static void begin(remote *r) {
    const char *asked = r->opening                       ? r->opening
                        : answering_for(r) == FOR_CLIENT ? NULL
                                                         : r->waiting.asked;
    waiting_clear(&r->waiting);
    r->waiting.asked = asked;
    r->opening = NULL;
}

static void hear_race(remote *r, const json_t *event) {
    waiting *w = &r->waiting;
    char code[PARLOR_NAME];
    copy_word(code, json_text_at(event, "race"));
    if (!str_equal(code, w->race)) {
        begin(r);
        PRINT(w->race, "%s", code);
    }
    const char *state = json_text_at(event, "state");
    w->racing |= json_object_get(event, "you") != NULL;
    w->stage = str_equal(state, "open")        ? RACE_OPEN
               : str_equal(state, "countdown") ? RACE_COUNTING
                                               : MAX(w->stage, RACE_RUNNING);
    if (w->racing)
        account_tell_of_name(r);
    /* What a script says after `go` is meant for the game. */
    if (w->stage == RACE_COUNTING && exchange_is(answering(r), "go") && answering(r)->request) {
        exchange_empty(answering(r));
        answering(r)->postponed = true;
    }
}

static void hear_ok(remote *r, const json_t *event) {
    waiting *w = &r->waiting;
    const exchange *e = answering(r);
    if (json_object_get(event, "pairing") && e && exchange_is(e, "pair")) {
        begin(r);
        w->pairing = str_format("%.*s", (int)strcspn(e->command, "\n"), e->command);
    } else if (json_object_get(event, "replay")) {
        begin(r);
        copy_word(w->recording, json_text_at(event, "replay"));
        w->recording_ends = json_flag_at(event, "finished");
    } else if (exchange_is(e, "leave")) {
        waiting_clear(w);
    }
}

/* A table may be the one that was waited for, or one that the user has gone to instead. */
static void hear_table(remote *r, const json_t *event) {
    waiting *w = &r->waiting;
    const char *race = json_text_at(json_object_get(event, "terms"), "race");
    if (*race && str_equal(race, w->race)) {
        w->stage = MAX(w->stage, RACE_RUNNING);
    } else if (*race && *r->place.token && !waiting_for_game(r)) {
        waiting_clear(w);
        copy_word(w->race, race);
        w->stage = RACE_RUNNING;
        w->racing = true;
    } else if (!*race && *r->place.token && (!*w->race || exchange_is(answering(r), "new|join"))) {
        if (!w->pairing || exchange_is(answering(r), "new|join|rejoin"))
            waiting_clear(w);
    } else if (*w->recording && !str_equal(json_text_at(event, "id"), w->recording)) {
        waiting_clear(w);
    }
}

void waiting_track(remote *r, const json_t *event) {
    waiting *w = &r->waiting;
    const char *name = json_text_at(event, "event");
    if (str_equal(name, "race")) {
        hear_race(r, event);
    } else if (*w->race && choice_has("ok|closed", name) &&
               str_equal(json_text_at(event, "race"), w->race)) {
        waiting_clear(w);
    } else if (str_equal(name, "ok")) {
        hear_ok(r, event);
    } else if (str_equal(name, "seat")) {
        free(w->pairing);
        w->pairing = NULL;
        account_tell_of_name(r);
    } else if (choice_has("seats|start|state", name)) {
        hear_table(r, event);
    } else if (str_equal(name, "standings") && *w->race &&
               str_equal(json_text_at(event, "race"), w->race) && json_flag_at(event, "final")) {
        w->stage = RACE_DECIDED;
    }
}

/* Where no game is, a move is a word like any other. */
bool waiting_postpones(remote *r, const json_t *error) {
    exchange *e = answering(r);
    if (!e || !e->request || !waiting_for_game(r))
        return false;
    e->postponed = str_equal(json_text_at(error, "code"), "unknown-command");
    return e->postponed;
}

bool waiting_for_game(const remote *r) {
    return r->waiting.pairing || (r->waiting.racing && r->waiting.stage < RACE_RUNNING);
}

bool waiting_goes_on(const remote *r) {
    return r->waiting.pairing || (*r->waiting.race && r->waiting.stage != RACE_DECIDED);
}

bool waiting_is_fulfilled(const remote *r, const json_t *event) {
    const waiting *w = &r->waiting;
    const char *name = json_text_at(event, "event");
    if (r->host->lingers || *r->place.token || (r->errand.joins && !w->asked))
        return false;
    if (*w->recording)
        return str_equal(name, w->recording_ends ? "over" : "pong");
    return w->stage == RACE_DECIDED;
}

void waiting_renew(remote *r) {
    const waiting *w = &r->waiting;
    char command[COMMAND_WITH_WORD];
    PRINT(command, "%s %s", w->racing && w->stage != RACE_DECIDED ? "join" : "watch",
          *w->race ? w->race : w->recording);
    if (w->pairing)
        remote_send(r, FOR_OPENING, NULL, w->pairing);
    else if (*w->recording || waiting_goes_on(r))
        remote_send(r, *r->place.token ? FOR_NOBODY : FOR_OPENING, NULL, command);
}

void waiting_outlive_seat(remote *r) {
    waiting *w = &r->waiting;
    if (!w->racing || w->stage != RACE_RUNNING || *r->account.name)
        return;
    char command[COMMAND_WITH_WORD];
    PRINT(command, "watch %s", w->race);
    w->racing = false;
    remote_send(r, FOR_OPENING, NULL, command);
}

void waiting_set_note(remote *r) {
    const waiting *w = &r->waiting;
    char note[SITE_TITLE + PARLOR_NAME + 64] = "";
    if (str_equal(r->host->table->note, CONNECTING) && (r->opening || !r->arrived))
        return;
    if (r->is_paused)
        PRINT(note, PLAY_IS_PAUSED);
    else if (r->place.has_vacancy)
        PRINT(note, "To take the free seat: parlor join %s %s", r->site.title, r->place.table);
    else if (w->pairing)
        PRINT(note, "Looking for an opponent");
    else if (*w->race && w->stage == RACE_OPEN)
        PRINT(note, "To enter this race: parlor join %s %s", r->site.title, w->race);
    else if (*w->race && w->stage == RACE_COUNTING)
        PRINT(note, "The race is about to begin");
    else if (waiting_goes_on(r) && !*r->place.table)
        PRINT(note, "The race is on");
    else if (*w->recording && !*r->place.table)
        PRINT(note, "Fetching the game");
    else if (r->serves && !r->errand.joins && !r->host->lingers && !*r->place.table)
        PRINT(note, "Watching the list of tables");
    else if (r->errand.stays)
        PRINT(note, "The bot stays for game after game");
    if (!str_equal(note, r->host->table->note))
        r->host->set_note(r->host, note);
}
