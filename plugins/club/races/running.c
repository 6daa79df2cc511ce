#include "races/running.h"

#include "errands.h"
#include "races/lines.h"
#include "races/listing.h"
#include "races/telling.h"
#include "store/games/races.h"

enum {
    BUSY_TICK_MS = 10,
    QUIET_TICK_MS = 1000,
    EMPTY_MS = 60000, /* an empty race waits, for a reload to bring its opener back */
    LONGEST_OPEN_MS = 7200000,
    RESULT_MS = 120000,   /* a result that nobody looks at stays in memory */
    UNSAVED_MS = 7200000, /* the same, while the store cannot take it */
    SAVE_AGAIN_MS = 5000,
    RETURN_MS = 60000, /* after a restart, for a racer's table to come back */
};

static void on_saved(errand *e, member *unused) {
    race *r = race_find(e->club, e->task.operand);
    if (!r)
        return;
    r->save_due = e->status < 0 ? club_now(e->club) + SAVE_AGAIN_MS : 0;
    r->is_saved |= e->status == 0 && json_object_get(e->task.given, "standings");
}

static void save(race *r) {
    r->save_due = 0;
    json_t *final = r->state == RACE_OVER ? race_standings(r, false) : NULL;
    json_t *given = json_pack("{so so*}", "race", race_to_json(r), "standings", final);
    /* The boards in it are shared with the loop. */
    errand_send(r->club, &chore_save_race, NULL, NULL, r->code, json_deep_copy(given), on_saved);
    json_decref(given);
}

static void note_progress(race *r, racer *who, int64_t score, int64_t milestone) {
    who->score = score;
    who->milestone = milestone;
    if (r->goal && milestone >= r->goal && !r->winner)
        r->winner = who->number;
    for (size_t i = 0; r->winner && i < r->count; i++)
        if (r->racers[i].table)
            r->club->hosting->call_off(r->racers[i].table);
    r->standings.changes++;
}

racer *races_racer_at(const club *c, const parlor_table *t, race **r) {
    *r = *t->terms->race ? race_find(c, t->terms->race) : NULL;
    for (size_t i = 0; *r && i < (*r)->count; i++)
        if (*t->id && str_equal((*r)->racers[i].id, t->id))
            return &(*r)->racers[i];
    return NULL;
}

void races_hear(club *c, const parlor_event *event) {
    const parlor_table *t = event->table;
    bool closes = event->type == PARLOR_EVENT_CLOSE;
    race *r = NULL;
    racer *who = closes || parlor_event_has_position(event) ? races_racer_at(c, t, &r) : NULL;
    if (!who && event->type == PARLOR_EVENT_START && r)
        who = r->dealing;
    if (!who || who->done || r->state != RACE_RUNNING)
        return;
    who->table = t;
    PRINT(who->id, "%s", t->id);
    PRINT(who->code, "%s", t->name);
    PRINT(who->name, "%s", *t->seats[0].name ? t->seats[0].name : who->name);
    json_decref(who->board);
    who->board = NULL;
    note_progress(r, who, t->standing.score, t->view->milestone);
    const parlor_record *game = c->hosting->record(t);
    bool had_ended = event->type == PARLOR_EVENT_STATE && game && *game->result;
    if ((who->done = closes || had_ended || event->type == PARLOR_EVENT_OVER)) {
        race_draw_board(r, who);
        who->table = NULL;
    }
}

static void deal_tables(race *r) {
    parlor_hosting *hosting = r->club->hosting;
    parlor_terms terms = {.clock = r->milliseconds, .unlisted = r->wish.terms.unlisted};
    PRINT(terms.race, "%s", r->code);
    parlor_deal deal = {.game = r->game, .terms = &terms, .seed = &r->seed};
    race_take_names(r);
    race_set_state(r, RACE_RUNNING);
    for (racer *who = r->racers; who < r->racers + r->count; who++) {
        parlor_error error;
        r->dealing = who;
        if ((who->done = hosting->deal(hosting, &deal, &who->member->client, 1, &error) < 0))
            tell(r->club, who->member->client, json_error_reply("limit", error.message));
    }
    r->dealing = NULL;
    save(r);
}

static void look_at_racers(race *r) {
    bool has_waited = club_now(r->club) - r->since >= RETURN_MS, goes_on = false;
    for (racer *who = r->racers; who < r->racers + r->count; who++) {
        who->done |= !who->table && has_waited;
        goes_on |= !who->done;
    }
    if (goes_on)
        return;
    race_set_state(r, RACE_OVER);
    save(r);
}

static bool has_audience(const race *r) {
    return !TAILQ_EMPTY(&r->audience[WATCHERS]) || !TAILQ_EMPTY(&r->audience[RACERS]);
}

static bool has_lapsed(const race *r) {
    uint64_t age = club_now(r->club) - r->since;
    if (r->state == RACE_OPEN)
        return age >= (r->count ? LONGEST_OPEN_MS : EMPTY_MS);
    return r->state == RACE_OVER && !has_audience(r) &&
           age >= (r->is_saved ? RESULT_MS : UNSAVED_MS);
}

static void close_race(race *r) {
    const member *m;
    for (size_t i = 0; i < COUNT_OF(r->audience); i++)
        TAILQ_FOREACH (m, &r->audience[i], in_audience)
            tell(r->club, m->client,
                 json_pack("{ss ss ss* ss}", "event", "closed", "race", r->code, "left",
                           r->club->hosting->table_of(m->client) ? NULL : r->code, "message",
                           "The race has closed, since it never began."));
    race_free(r);
}

/* Returns whether it needs to be looked at again very soon. */
static bool advance(race *r, budget *b) {
    if (r->state == RACE_COUNTDOWN && !r->count)
        race_set_state(r, RACE_OPEN);
    else if (r->state == RACE_COUNTDOWN && club_now(r->club) - r->since >= COUNTDOWN_MS)
        deal_tables(r);
    else if (r->state == RACE_RUNNING)
        look_at_racers(r);
    if (r->save_due && club_now(r->club) >= r->save_due)
        save(r);
    bool has_more = race_tell_some(r, b);
    race_publish(r);
    return has_more || r->state == RACE_COUNTDOWN || r->state == RACE_RUNNING;
}

/* The first race has the whole budget, so they take turns at being first. */
static void tick(uv_timer_t *timer) {
    club *c = timer->data;
    budget b = TURN_BUDGET;
    bool is_busy = false;
    for (race *r = TAILQ_FIRST(&c->races), *next; r; r = next) {
        next = TAILQ_NEXT(r, in_club);
        if (has_lapsed(r))
            close_race(r);
        else
            is_busy |= advance(r, &b);
    }
    race *first = TAILQ_FIRST(&c->races);
    if (!first)
        return;
    TAILQ_REMOVE(&c->races, first, in_club);
    TAILQ_INSERT_TAIL(&c->races, first, in_club);
    uv_timer_start(timer, tick, is_busy ? BUSY_TICK_MS : QUIET_TICK_MS, 0);
}

void races_stir(club *c) {
    uv_timer_t *timer = &c->race_timer;
    if (!c->stopping &&
        (!uv_is_active((uv_handle_t *)timer) || uv_timer_get_due_in(timer) > BUSY_TICK_MS))
        uv_timer_start(timer, tick, BUSY_TICK_MS, 0);
}

static void on_voids_found(errand *e, member *unused) {
    race *r = race_find(e->club, e->task.operand);
    if (r && e->task.found)
        race_take_voids(r, e->task.found);
    races_stir(e->club);
}

void races_check_voids(club *c) {
    const race *r;
    TAILQ_FOREACH (r, &c->races, in_club)
        if (r->state >= RACE_RUNNING)
            errand_send(c, &chore_race_voids, NULL, NULL, r->code, race_to_json(r), on_voids_found);
}

/* A game that had ended does not come back to a table. */
static void on_games_found(errand *e, member *unused) {
    race *r = race_find(e->club, e->task.operand);
    for (size_t i = 0; r && i < r->count; i++) {
        racer *who = &r->racers[i];
        const json_t *game = json_object_get(e->task.found, who->id);
        if (who->table || who->done)
            continue;
        note_progress(r, who, json_number_at(game, "score"), json_number_at(game, "milestone"));
        who->done = !*who->id || json_flag_at(game, "done");
    }
}

void races_resume(club *c, const json_t *stored) {
    for (size_t i = 0; i < json_array_size(stored); i++) {
        const race *r = race_from_json(c, json_array_get(stored, i));
        if (r)
            errand_send(c, &chore_race_games, NULL, NULL, r->code, NULL, on_games_found);
    }
    races_check_voids(c);
    races_stir(c);
}

/* The racers of one that has not begun come back by themselves. A result is in the store. */
void races_adopt(club *c, const char *code, const json_t *stored) {
    const char *state = json_text_at(json_object_get(stored, "line"), "state");
    race *r = str_equal(state, "over") ? NULL : race_from_json(c, stored);
    if (!r) {
        c->peers->withdraw(c->peers, code);
        return;
    }
    r->is_placed = true;
    if (str_equal(state, "running")) {
        errand_send(c, &chore_race_games, NULL, NULL, r->code, NULL, on_games_found);
        errand_send(c, &chore_race_voids, NULL, NULL, r->code, race_to_json(r), on_voids_found);
    } else {
        r->count = 0;
        r->standings.changes = 0;
        r->absent_opener =
            json_object_get(stored, "opener") ? str_copy(json_text_at(stored, "opener")) : NULL;
        race_set_state(r, RACE_OPEN);
    }
    races_stir(c);
}
