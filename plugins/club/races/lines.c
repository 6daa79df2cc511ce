#include "races/lines.h"

#include "kit/present/standings.h"
#include "kit/present/terms.h"

#include <inttypes.h>
#include <stdlib.h>

/* Boards are left out from here on, so that the line stays within its limit. */
enum { MOST_CELLS = 3600 };

enum { MOST_NAMED = 12 }; /* in a message */

static const char *const state_names[] = {"open", "countdown", "running", "over"};

static void add_summary(buffer *text, const race *r) {
    char length[CLOCK_TEXT];
    clock_write(r->milliseconds, length);
    buffer_print(text, "Race %s: %s, ", r->code, r->wish.game->name);
    if (r->goal)
        buffer_print(text, "first to %" PRId64 " within %s", r->goal, length);
    else
        buffer_print(text, "best score in %s", length);
    buffer_print(text, ", %zu racer%s", r->count, r->count == 1 ? "" : "s");
}

static json_t *describe(const race *r, const char *event, const buffer *text) {
    json_t *minutes = r->milliseconds % 60000 ? json_real((double)r->milliseconds / 60000)
                                              : json_integer(r->milliseconds / 60000);
    int64_t starts_in = COUNTDOWN_MS - (int64_t)(club_now(r->club) - r->since);
    return json_pack("{ss* ss ss so so* so sb ss so* si ss* so}", "event", event, "race", r->code,
                     "game", r->wish.game->name, "options", json_loads(r->wish.options, 0, NULL),
                     "goal", r->goal ? json_integer(r->goal) : NULL, "minutes", minutes, "private",
                     r->wish.terms.unlisted, "state", state_names[r->state], "starts_in",
                     r->state == RACE_COUNTDOWN ? json_integer(MAX(starts_in, 0)) : NULL, "opener",
                     r->count ? r->racers[0].number : 0, "next", *r->next ? r->next : NULL,
                     "message", json_string(buffer_text(text)));
}

json_t *race_entry(const race *r) {
    buffer text = {0};
    add_summary(&text, r);
    buffer_print(&text, ", %s", state_names[r->state]);
    json_t *entry = describe(r, NULL, &text);
    json_put(entry, "count", json_integer((json_int_t)r->count));
    buffer_free(&text);
    return entry;
}

static json_t *describe_racer(const racer *who) {
    return json_pack("{si ss sb so*}", "racer", who->number, "name", who->name, "guest",
                     !*who->account, "bot", who->is_bot ? json_true() : NULL);
}

static void add_advice(buffer *text, const race *r) {
    if (r->state == RACE_OPEN && r->count)
        buffer_print(text, "Others enter with `join %s`, and %s says `go`.", r->code,
                     r->racers[0].name);
    else if (r->state == RACE_COUNTDOWN)
        buffer_add(text, "It begins in three seconds.");
    else if (r->state == RACE_RUNNING)
        buffer_add(text, "It is on.");
    else if (*r->next)
        buffer_add(text, "It is over, and a rematch is open; `rematch` enters it.");
    else if (r->state == RACE_OVER)
        buffer_add(text, "It is over; `rematch` opens another.");
}

json_t *race_line(const race *r) {
    buffer text = {0};
    json_t *racers = json_array();
    add_summary(&text, r);
    for (size_t i = 0; i < r->count; i++) {
        json_array_append_new(racers, describe_racer(&r->racers[i]));
        if (r->state == RACE_OPEN && r->count <= MOST_NAMED) {
            buffer_add(&text, i ? ", " : ": ");
            name_add_marked(&text, r->racers[i].name, mark_of_entry(json_array_get(racers, i)));
        }
    }
    buffer_add(&text, ". ");
    add_advice(&text, r);
    json_t *line = describe(r, "race", &text);
    json_put(line, "racers", racers);
    buffer_free(&text);
    return line;
}

void race_draw_board(race *r, racer *who) {
    const parlor_table *t = who->table;
    if (t && !who->board && (size_t)(t->view->rows * t->view->columns) * r->count <= MOST_CELLS)
        who->board = standings_board(t->view, t->game->game->flags, r->shades);
}

typedef struct placing {
    racer *racer;
    int64_t merit;
} placing;

static int by_merit(const void *a, const void *b) {
    const placing *first = a, *second = b;
    if (first->merit != second->merit)
        return first->merit < second->merit ? 1 : -1;
    return first->racer->number - second->racer->number;
}

static int64_t merit_of(const race *r, const racer *who) {
    return who->is_void ? -1 : who->number == r->winner ? INT64_MAX : who->score;
}

static json_t *rank(race *r) {
    placing order[MOST_RACERS];
    for (size_t i = 0; i < r->count; i++)
        order[i] = (placing){&r->racers[i], merit_of(r, &r->racers[i])};
    qsort(order, r->count, sizeof *order, by_merit);
    json_t *racers = json_array();
    for (size_t i = 0, place = 1; i < r->count; i++) {
        racer *who = order[i].racer;
        place = i && order[i].merit == order[i - 1].merit ? place : i + 1;
        race_draw_board(r, who);
        json_t *entry = describe_racer(who);
        json_object_update_new(
            entry, json_pack("{ss ss sI sI sI sb sO*}", "table", who->code, "id", who->id, "score",
                             (json_int_t)who->score, "place", (json_int_t)place, "milestone",
                             (json_int_t)who->milestone, "done", who->done, "board", who->board));
        if (who->is_void)
            json_put(entry, "void", json_true());
        json_array_append_new(racers, entry);
    }
    return racers;
}

static int64_t time_remaining(const race *r) {
    int64_t most = r->state < RACE_RUNNING ? r->milliseconds : 0;
    for (size_t i = 0; i < r->count; i++)
        if (r->racers[i].table)
            most = MAX(most, r->racers[i].table->clock_left(r->racers[i].table, 0));
    return most;
}

json_t *race_standings(race *r, bool asked) {
    bool final = r->state == RACE_OVER;
    json_t *racers = rank(r);
    json_t *line =
        json_pack("{ss ss ss so* sb sI so so so*}", "event", "standings", "race", r->code, "game",
                  r->wish.game->name, "goal", r->goal ? json_integer(r->goal) : NULL, "final",
                  final, "remaining", (json_int_t)time_remaining(r), "racers", racers, "shades",
                  json_copy(r->shades), "seed", final ? json_sprintf("%" PRIu64, r->seed) : NULL);
    if (final || asked) {
        buffer text = {0};
        standings_add_text(&text, line);
        json_put(line, "message", json_string(buffer_text(&text)));
        buffer_free(&text);
    }
    return line;
}

json_t *race_to_json(const race *r) {
    json_t *racers = json_array();
    for (const racer *who = r->racers; who < r->racers + r->count; who++)
        json_array_append_new(racers, json_pack("{si ss ss ss ss sb}", "racer", who->number, "name",
                                                who->name, "account", who->account, "table",
                                                who->code, "id", who->id, "bot", who->is_bot));
    return json_pack("{so ss sI sI sI so}", "line", race_line(r), "game", r->game, "goal",
                     (json_int_t)r->goal, "milliseconds", (json_int_t)r->milliseconds, "seed",
                     (json_int_t)r->seed, "racers", racers);
}

race *race_from_json(club *c, const json_t *stored) {
    parlor_wish wish;
    parlor_error unused;
    if (c->hosting->check(c->hosting, json_text_at(stored, "game"), &wish, &unused) < 0)
        return NULL;
    race *r = race_new(c, str_copy(json_text_at(stored, "game")), &wish,
                       json_number_at(stored, "goal"), json_number_at(stored, "milliseconds"));
    PRINT(r->code, "%s", json_text_at(json_object_get(stored, "line"), "race"));
    r->seed = (uint64_t)json_number_at(stored, "seed");
    const json_t *racers = json_object_get(stored, "racers");
    for (size_t i = 0; i < MIN(json_array_size(racers), MOST_RACERS); i++) {
        const json_t *entry = json_array_get(racers, i);
        racer *who = race_add(r);
        who->number = (int)json_number_at(entry, "racer");
        PRINT(who->name, "%s", json_text_at(entry, "name"));
        PRINT(who->account, "%s", json_text_at(entry, "account"));
        PRINT(who->code, "%s", json_text_at(entry, "table"));
        PRINT(who->id, "%s", json_text_at(entry, "id"));
        who->is_bot = json_flag_at(entry, "bot");
    }
    race_set_state(r, RACE_RUNNING);
    return r;
}

void race_take_result(race *r, const json_t *standings) {
    const json_t *racers = json_object_get(standings, "racers");
    for (size_t i = 0; i < json_array_size(racers); i++) {
        const json_t *entry = json_array_get(racers, i);
        racer *who = race_racer(r, (int)json_number_at(entry, "racer"));
        if (!who || who->done)
            continue;
        who->done = true;
        who->score = json_number_at(entry, "score");
        who->milestone = json_number_at(entry, "milestone");
        who->board = json_incref(json_object_get(entry, "board"));
        if (r->goal && who->milestone >= r->goal && !r->winner)
            r->winner = who->number;
    }
    json_object_update(r->shades, json_object_get(standings, "shades"));
    race_set_state(r, RACE_OVER);
    r->is_saved = true;
}

void race_take_voids(race *r, const json_t *numbers) {
    for (racer *who = r->racers; who < r->racers + r->count; who++) {
        bool is_void = false;
        for (size_t i = 0; i < json_array_size(numbers); i++)
            is_void |= json_integer_value(json_array_get(numbers, i)) == who->number;
        r->standings.changes += is_void != who->is_void;
        who->is_void = is_void;
    }
}
