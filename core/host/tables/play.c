#include "host/tables/play.h"

#include "host/loop/notices.h"
#include "host/tables/best.h"
#include "host/tables/keeping.h"
#include "host/tables/opponent.h"
#include "host/tables/pacer.h"
#include "host/tables/publish.h"
#include "kit/base/days.h"
#include "kit/base/secrets.h"
#include "match/chance.h"
#include "match/id.h"
#include "protocol/encode.h"

#include <stdlib.h>
#include <string.h>

/* A step that is being stored, and what is to follow it. */
typedef struct closure {
    step step;
    size_t more_undos;
    bool restates;
    plan *next; /* or NULL */
} closure;

static const step UNDO = {.type = PARLOR_EVENT_UNDO, .practice = true};

static int64_t full_clock(const parlor_terms *terms) {
    return terms->clock + (int64_t)terms->days * DAY_MS;
}

/* What the seat that has the turn is left with. */
static int64_t clock_after(const table *t, const step *s) {
    const parlor_terms *terms = &t->match.setup.terms;
    int64_t left = table_clock_left(t, MAX(t->shown.standing.turn, 0));
    if (s->type != PARLOR_EVENT_MOVE || t->shown.ticking < 0)
        return left;
    return terms->days ? full_clock(terms) : left + terms->increment;
}

static step next_step(const table *t, step s) {
    s.seq = t->latest.seq + 1;
    s.time = clock_date(&t->core->clock);
    if (terms_have_clocks(&t->match.setup.terms) && s.type != PARLOR_EVENT_START)
        s.clock = (int32_t)MIN(clock_after(t, &s), INT32_MAX);
    return s;
}

static void show(table *t, const step *s, const parlor_effects *effects, int audience) {
    table_publish(t, s, effects, audience);
    tape_record(&t->tape, s, &t->match, t->view.milestone);
    pacer_follow(t);
}

/* A long game is resumed from the end of its log, so a name or token that its `start` lacks is
 * repeated. */
static void take_step(table *t, step s, int audience) {
    parlor_effects effects;
    effects.count = 0;
    parlor_error unused;
    if (match_apply(&t->match, &s, &effects, &unused) < 0)
        return;
    show(t, &s, &effects, audience);
    if (t->match.setup.renamed && s.seq % (UNDO_DEPTH / 2) == 0)
        table_publish_state(t, s.type == PARLOR_EVENT_OVER ? TO_LOGS : TO_LOGS | TO_JOURNAL);
}

static void on_stored(table *t);

/* The step is taken on a copy, so that whoever comes meanwhile sees the game as it still stands. */
static void store_step(table *t, closure what) {
    opponent_stop(t);
    closure *c = t->closure = mem_alloc(1, sizeof *c);
    *c = what;
    c->step = next_step(t, what.step);
    match after = t->match;
    bool moves = c->step.type == PARLOR_EVENT_MOVE; /* and so would add to the history */
    if (moves)
        after = (match){.setup = after.setup, .progress = after.progress, .state = after.state};
    parlor_view view;
    parlor_error unused;
    buffer line = {0};
    match_apply(&after, &c->step, NULL, &unused);
    match_view(&after, &view);
    keeping_add(t, &after, &c->step, keeping_line(t, &after, &view, &c->step, NULL, &line));
    buffer_free(&line);
    if (moves)
        match_free(&after);
    if (!keeping_secure(t, on_stored))
        on_stored(t);
}

static void close_game(table *t, ending how, int winner, const plan *next) {
    t->shown.autoplaying = false;
    step over = {.type = PARLOR_EVENT_OVER,
                 .ending = (uint8_t)how,
                 .seat = (int8_t)winner,
                 .seed = t->match.setup.seed,
                 .reveals_seed = t->kind->is_hosted && !terms_share_seed(&t->match.setup.terms)};
    store_step(
        t, (closure){.step = over,
                     .next = next ? memcpy(mem_alloc(1, sizeof *next), next, sizeof *next) : NULL});
}

void play_end(table *t, ending how, int winner) {
    if (t->is_played_unscored && winner >= 0)
        play_make_practice(t);
    close_game(t, how, winner, NULL);
}

static void go_on(table *t) {
    if (t->shown.standing.turn == PARLOR_NOBODY)
        play_end(t, BY_RULES, PARLOR_NOBODY);
    else
        opponent_consider(t);
}

static void report_end(const table *t) {
    const match *m = &t->match;
    int winner = match_standing(m).winner;
    notice_report(t->core, "table %s: game over, %s%s%s (game %s)", t->name, result_name(m),
                  winner >= 0 ? " by " : "", winner >= 0 ? m->setup.players[winner] : "",
                  m->setup.id);
}

static void show_stored(table *t) {
    closure c = *t->closure;
    free(t->closure);
    t->closure = NULL;
    take_step(t, c.step, TO_CLIENTS | TO_LOGS);
    if (c.step.type == PARLOR_EVENT_OVER) {
        report_end(t);
        if (c.next)
            play_begin(t, c.next);
        free(c.next);
        return;
    }
    if (c.restates)
        play_restate(t);
    best_follow(t);
    if (c.more_undos)
        store_step(t, (closure){.step = UNDO, .more_undos = c.more_undos - 1});
    else
        go_on(t);
}

static void on_stored(table *t) {
    if (t->closure)
        show_stored(t);
    if (t->kind->stored)
        t->kind->stored(t);
    clients_wake(&t->waiting);
}

bool play_is_ending(const table *t) {
    return t->closure && t->closure->step.type == PARLOR_EVENT_OVER;
}

int play_give_up_storing(table *t) {
    closure *c = t->closure;
    int mover = c && c->step.type == PARLOR_EVENT_MOVE ? (int)c->step.seat : PARLOR_NOBODY;
    if (c)
        free(c->next);
    free(c);
    t->closure = NULL;
    keeping_stop_waiting(t);
    return mover;
}

/* The log already has the step that is being stored, so this must come after it. */
void play_restate(table *t) {
    if (t->closure)
        t->closure->restates = true;
    else
        table_publish_state(t, TO_LOGS | TO_JOURNAL);
}

void play_resume(table *t) {
    table_publish_state(t, TO_CLIENTS);
    best_look_up(t);
    if (table_in_progress(t))
        go_on(t);
}

static void choose_seed(table *t, const plan *p, setup *next) {
    if (!next->seed_known)
        next->seed = t->seeded ? chance_next_seed(t->match.setup.seed) : secret_number();
    t->seeded |= next->seed_known && !p->is_one_off;
    next->seed_known = true;
}

void play_begin(table *t, const plan *p) {
    const match *m = &t->match;
    if (table_in_progress(t) && !(p->is_detour && keeping_can_sleep(t))) {
        close_game(t, ABANDONED, PARLOR_NOBODY, p);
        return;
    }
    t->shown.autoplaying = false;
    progress fresh = {.practice = p->practice};
    if (setup_same_options(&m->setup, &p->setup)) {
        fresh.wins[0] = m->progress.wins[0];
        fresh.wins[1] = m->progress.wins[1];
        fresh.draws = m->progress.draws;
    }
    fresh.clocks[0] = fresh.clocks[1] = full_clock(&p->setup.terms);
    setup next = p->setup;
    game_state state = p->state;
    if (!*next.id)
        id_draw(next.id);
    t->is_played_unscored = t->race_is_over = false;
    next.renamed = next.joined = false;
    choose_seed(t, p, &next);
    chance_settle(next.game->game, &state, next.seed, 0);
    match_set(&t->match, &next, &fresh, &state);
    step start = next_step(t, (step){.type = PARLOR_EVENT_START});
    show(t, &start, NULL, TO_ALL);
    keeping_secure(t, on_stored); /* so that a log exists before any move is made */
    best_look_up(t);
    go_on(t);
}

int play_move(table *t, parlor_move move) {
    step s;
    if (match_propose(&t->match, move, &s) < 0)
        return PARLOR_EILLEGAL;
    if (t->is_played_unscored) {
        play_make_practice(t);
        s.practice = true;
    }
    if (t->core->site_keeper) {
        store_step(t, (closure){.step = s});
        return 0;
    }
    take_step(t, next_step(t, s), TO_ALL);
    best_follow(t);
    go_on(t);
    return 0;
}

/* Its score is final from here on, as if it had ended, so it is stored before anything else is
 * done. */
void play_make_practice(table *t) {
    if (t->match.progress.practice)
        return;
    t->match.progress.practice = true;
    table_publish_state(t, TO_LOGS | TO_JOURNAL);
    keeping_secure(t, on_stored);
    table_changed(t);
}

/* A finished game for two has gone into both tallies, and stays as it is. */
bool play_rename(table *t, int seat, const char *name) {
    if (!t->shown.game || (!table_in_progress(t) && match_game(&t->match)->seats > 1))
        return false;
    table_rename(t, seat, name);
    tape_rename(&t->tape, &t->match.setup);
    table_publish_state(t, TO_LOGS | TO_JOURNAL);
    keeping_secure(t, on_stored);
    best_look_up(t);
    return true;
}

void play_set_autoplay(table *t, bool on) {
    if (on)
        play_make_practice(t);
    t->shown.autoplaying = on && t->shown.standing.turn != PARLOR_NOBODY;
    table_changed(t);
    opponent_consider(t);
}

bool play_undo(table *t) {
    const match *m = &t->match;
    size_t back = 1;
    while (back <= m->history_count && setup_computer(&m->setup, match_earlier_turn(m, back)))
        back++;
    if (back > m->history_count || m->progress.ending > BY_RULES)
        return false;
    bool was_fair = !m->progress.practice;
    t->shown.autoplaying = false;
    if (t->core->site_keeper) {
        store_step(t, (closure){.step = UNDO, .more_undos = back - 1});
        return true;
    }
    while (back--)
        take_step(t, next_step(t, UNDO), TO_ALL);
    if (was_fair)
        keeping_secure(t, on_stored);
    go_on(t);
    return true;
}
