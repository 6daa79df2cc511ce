#include "match/grading.h"

#include "kit/base/text.h"

#include <math.h>

const char *const scale_names[] = {"order", "points", "chances", "exact"};
const char *const mark_names[] = {"ok", "inaccuracy", "mistake", "blunder"};

static const double INACCURACY = 0.015, MISTAKE = 0.05, BLUNDER = 0.15;

/* With nothing but an order, the last move in it loses this share. */
static const double LAST_IN_ORDER = 0.02;

move_place place_of_move(const parlor_view *view, parlor_move move) {
    move_place place = {-1, -1};
    for (size_t i = 0; i < COUNT_OF(view->directions); i++)
        if (view->directions[i] == move)
            place.direction = (int16_t)i;
    for (int cell = 0; cell < view->rows * view->columns; cell++)
        if (view->cells[cell].move == move && !*view->cells[cell].label)
            place.cell = (int16_t)cell;
    return place;
}

double value_round(parlor_scale scale, double value) {
    if (!isfinite(value) || fabs(value) > 1e15)
        return 0;
    return scale == PARLOR_SCALE_CHANCES ? round(value * 1024) / 1024 : (double)llround(value);
}

const char *outcome_name(double value) {
    return value > 0 ? "win" : value < 0 ? "loss" : "draw";
}

uint16_t chance_thousandths(double chance) {
    return chance >= 1 ? 1000 : chance > 0 ? (uint16_t)CLAMP(lround(chance * 1000), 1, 999) : 0;
}

int advice_ask(computer *coach, const match *m, int effort, const atomic_bool *cancelled, advice *a,
               parlor_error *error) {
    parlor_question q = question_about(m, cancelled);
    q.effort = effort;
    int status = computer_advise(coach, &q, &a->ranking, &a->insight, error);
    a->unsure = status == PARLOR_UNSURE;
    return MIN(status, 0);
}

/* Of the move that has this place in the ranking. */
static double share_lost(const advice *a, size_t place) {
    const parlor_ranking *ranking = &a->ranking;
    double best = ranking->moves[0].value, loss = best - ranking->moves[place].value;
    if (a->unsure || !(loss > 0))
        return 0;
    switch (ranking->scale) {
    case PARLOR_SCALE_POINTS:
        return fmin(loss / (MAX(best, 0) + POINTS_AT_STAKE), 1);
    case PARLOR_SCALE_CHANCES:
        return fmin(loss * loss * 2, 2); /* small differences are the estimate's own noise */
    case PARLOR_SCALE_EXACT:
        return 1;
    default:
        return a->insight.has_costs ? fmin(fmax(a->insight.costs[place], 0), 1)
                                    : LAST_IN_ORDER * (double)place / (double)(ranking->count - 1);
    }
}

move_mark mark_for(double share) {
    return share >= BLUNDER      ? MARK_BLUNDER
           : share >= MISTAKE    ? MARK_MISTAKE
           : share >= INACCURACY ? MARK_INACCURACY
                                 : MARK_OK;
}

bool advice_is_clear(const advice *a) {
    return a->ranking.count > 1 && mark_for(share_lost(a, 1)) >= MARK_MISTAKE;
}

/* For the graph: the final score to be expected, or how things stand for the first seat. */
static double outlook(parlor_scale scale, parlor_standing now, double value) {
    switch (scale) {
    case PARLOR_SCALE_POINTS:
        return (double)now.score + value;
    case PARLOR_SCALE_CHANCES:
        return now.turn ? 1 - value : value;
    case PARLOR_SCALE_EXACT:
        return now.turn ? -value : value;
    default:
        return (double)now.score;
    }
}

graded_move grade_move(const match *m, parlor_move move, const advice *a) {
    const parlor_ranking *ranking = &a->ranking;
    size_t place = ranking->count - 1;
    double danger = 0;
    for (size_t i = 0; i < ranking->count; i++) {
        danger += share_lost(a, i) / (double)ranking->count;
        place = ranking->moves[i].move == move ? i : place;
    }
    parlor_standing now = match_standing(m);
    double value = ranking->moves[place].value, share = share_lost(a, place);
    double loss = a->unsure ? 0 : ranking->moves[0].value - value;
    graded_move g = {.number = m->progress.ply + 1,
                     .loss = value_round(ranking->scale, loss),
                     .outlook = value_round(ranking->scale, outlook(ranking->scale, now, value)),
                     .luck = NAN,
                     .share = (float)share,
                     .danger = (float)danger,
                     .prospects = (float)value_round(ranking->scale, ranking->moves[0].value),
                     .move = move,
                     .better = (parlor_move)(loss > 0 ? ranking->moves[0].move : move),
                     .place = {-1, -1},
                     .seat = (uint8_t)now.turn,
                     .scale = (uint8_t)ranking->scale,
                     .mark = (uint8_t)mark_for(share),
                     .unsure = a->unsure,
                     .is_clear = advice_is_clear(a)};
    if (a->insight.goal > 0 && !a->unsure) {
        g.goal = a->insight.goal;
        g.chance = chance_thousandths(a->insight.chances[place]);
        g.best_chance = loss > 0 ? chance_thousandths(a->insight.chances[0]) : g.chance;
    }
    match_game(m)->name_move(&m->state, move, g.name);
    match_game(m)->name_move(&m->state, g.better, g.best);
    if (g.mark != MARK_OK) {
        parlor_view view;
        match_view(m, &view);
        g.place = place_of_move(&view, g.better);
    }
    return g;
}

bool grade_reason(const parlor_plugin *game, const void *state, const graded_move *g,
                  parlor_reason *reason) {
    *reason = (parlor_reason){0};
    return g->mark != MARK_OK && game->abi_minor >= 1 && game->game->explain &&
           game->game->explain(state, g->move, g->better, reason) && *reason->kind &&
           text_is_printable(reason->kind, sizeof reason->kind) &&
           text_is_printable(reason->say, sizeof reason->say);
}
