#include "match/review.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* On the scale of chances, losing this share on every move would give an accuracy of 37. */
static const double TYPICAL_SHARE = 0.02;

/* In a game for one, this makes the accuracy of random play about 20. */
static const double SEVERITY = 16;

int review_effort_for(size_t moves) {
    enum { MOVES_AT_FULL_EFFORT = 10000 };
    return (int)CLAMP((size_t)USUAL_EFFORT * MOVES_AT_FULL_EFFORT / MAX(moves, 1), 1, USUAL_EFFORT);
}

/* Luck is what the spawn did to the prospects that the move had earned. If the move itself cost
 * more than the spawn, most other spawns would have been as bad, and that is no bad luck. */
static void judge_luck(review *r, double prospects) {
    if (r->count && !isnan(r->expected)) {
        graded_move *last = &r->moves[r->count - 1];
        double luck = prospects - r->expected;
        last->luck = value_round(r->scale, luck);
        last->unlucky =
            mark_for(-luck / (r->expected + POINTS_AT_STAKE)) == MARK_BLUNDER && -luck > last->loss;
        r->unlucky += last->unlucky;
    }
    r->expected = NAN;
}

static double score_after(const match *m, parlor_move move) {
    game_state after = m->state;
    match_game(m)->play(&after, move, NULL);
    return (double)match_game(m)->standing(&after).score;
}

static bool is_computer(const setup *s, int seat) {
    const char *opponent = setup_computer(s, seat);
    return opponent &&
           (str_equal(opponent, s->players[seat]) || (s->bots[seat] && str_equal(opponent, BOT)));
}

static void add_move(review *r, const match *m, const step *s, size_t position, const advice *a) {
    r->moves = mem_grow(r->moves, &r->capacity, r->count, sizeof *r->moves);
    graded_move *g = &r->moves[r->count++];
    parlor_view view;
    match_view(m, &view);
    *g = grade_move(m, s->move, a);
    g->seq = s->seq;
    g->position = position;
    g->by_computer = is_computer(&m->setup, s->seat);
    g->has_risen = view.milestone > r->milestone;
    r->milestone = view.milestone;
    if (g->mark != MARK_OK) {
        buffer_append(&r->states, (const char *)&m->state, match_game(m)->state_size);
        g->kept = (uint32_t)(r->states.length / match_game(m)->state_size);
    }
    r->marks[g->mark] += !g->by_computer;
    r->unsure += a->unsure;
    if (r->scale == PARLOR_SCALE_POINTS && s->spawn.weight && !a->unsure)
        r->expected = g->outlook - score_after(m, s->move);
}

int review_step(review *r, const match *before, const step *s, size_t position,
                parlor_error *error) {
    if (s->type != PARLOR_EVENT_MOVE && s->type != PARLOR_EVENT_OVER)
        r->expected = NAN;
    if (s->type != PARLOR_EVENT_MOVE)
        return 0;
    advice a;
    int status = advice_ask(r->coach, before, r->effort, r->cancelled, &a, error);
    if (status < 0)
        return status;
    if (a.ranking.scale != r->scale || a.unsure)
        r->expected = NAN;
    r->scale = a.ranking.scale;
    judge_luck(r, a.ranking.moves[0].value);
    add_move(r, before, s, position, &a);
    return 0;
}

/* The few moves that it could judge would be taken for all that went wrong. */
static void withdraw_marks(review *r) {
    for (graded_move *g = r->moves; g && g < r->moves + r->count; g++) {
        memcpy(g->best, g->name, sizeof g->best);
        g->loss = g->share = 0;
        g->goal = 0;
        g->luck = NAN;
        g->place = (move_place){-1, -1};
        g->mark = MARK_OK;
        g->unlucky = false;
        g->unsure = true;
    }
    memset(r->marks, 0, sizeof r->marks);
    r->unlucky = 0;
    r->unsure = r->count;
}

void review_finish(review *r, const match *end) {
    if (match_game(end)->standing(&end->state).turn == PARLOR_NOBODY)
        judge_luck(r, 0);
    if (review_is_unsure(r))
        withdraw_marks(r);
    r->skipped = r->count ? r->moves[0].number - 1 : end->progress.ply;
    r->turning_point = moments_turning_point(r->moves, r->count, end);
    r->setup = end->setup;
    r->score = match_standing(end).score;
}

void review_free(review *r) {
    free(r->moves);
    buffer_free(&r->states);
    json_decref(r->moments);
    *r = (review){r->coach, r->effort, r->cancelled, .from_file = r->from_file};
}

/* In a game for one, losses are set against the danger, which is what random moves would have lost
 * in the same positions. So hard positions do not count against a player who has got that far. The
 * 1 keeps trifles in a short game from looming large. */
double review_accuracy(const review *r, int seat) {
    double lost = 0, danger = 0, count = 0;
    for (const graded_move *g = r->moves; g && g < r->moves + r->count; g++) {
        if (g->unsure || (seat >= 0 && g->seat != seat))
            continue;
        lost += g->share;
        danger += g->danger;
        count++;
    }
    if (count < 1)
        return NAN;
    double accuracy = lost <= 0                        ? 1
                      : r->scale == PARLOR_SCALE_EXACT ? 1 - lost / count
                      : r->setup.game->game->seats > 1
                          ? exp(-lost / count / TYPICAL_SHARE)
                          : 1 / (1 + SEVERITY * lost / pow(1 + danger, 2));
    return round(accuracy * 1000) / 10;
}

json_t *review_accuracy_json(const review *r, int seat) {
    double accuracy = review_accuracy(r, seat);
    return isnan(accuracy) ? json_null() : json_real(accuracy);
}

static void copy_state(const review *r, const graded_move *g, game_state *state) {
    size_t size = r->setup.game->game->state_size;
    memcpy(state, buffer_text(&r->states) + (g->kept - 1) * size, size);
}

void review_position(const review *r, const graded_move *g, match *m) {
    *m = (match){.setup = r->setup, .progress.ply = g->number - 1};
    copy_state(r, g, &m->state);
}

bool review_reason(const review *r, const graded_move *g, parlor_reason *reason) {
    if (!g->kept)
        return false;
    game_state state;
    copy_state(r, g, &state);
    return grade_reason(r->setup.game, &state, g, reason);
}

moment_choice review_choice(const review *r, move_worth *worth, const void *user) {
    enum { SAME_STORY = 3 };
    return (moment_choice){
        r->moves, r->count, NULL, r->setup.game->game->seats > 1 ? 1 : SAME_STORY, worth, user};
}

/* A move that can be explained teaches as much as one that is three times as costly. */
float review_worth(const void *r, const graded_move *g) {
    parlor_reason unused;
    return g->share * (review_reason(r, g, &unused) ? 3.0F : 1.0F);
}
