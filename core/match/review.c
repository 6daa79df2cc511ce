#include "match/review.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const review_scale_names[] = {"order", "points", "chances", "exact"};
const char *const review_mark_names[] = {"ok", "inaccuracy", "mistake", "blunder"};

/* Shares of what was still to be had. */
static const double INACCURACY = 0.015, MISTAKE = 0.05, BLUNDER = 0.15;

/* Keeps the last few moves of a lost cause, when little is left either way, from looming large. */
static const double POINTS_AT_STAKE = 2000;

/* Losing this share on every move would give an accuracy of 37. */
static const double TYPICAL_SHARE = 0.02;

move_place review_place(const parlor_view *view, parlor_move move) {
    move_place place = {-1, -1};
    for (size_t i = 0; i < COUNT_OF(view->directions); i++)
        if (view->directions[i] == move)
            place.direction = (int16_t)i;
    for (int cell = 0; cell < view->rows * view->columns; cell++)
        if (view->cells[cell].move == move && !*view->cells[cell].label)
            place.cell = (int16_t)cell;
    return place;
}

double review_round(parlor_scale scale, double value) {
    if (!isfinite(value) || fabs(value) > 1e15)
        return 0;
    return scale == PARLOR_SCALE_CHANCES ? round(value * 1024) / 1024 : (double)llround(value);
}

uint16_t review_thousandths(double chance) {
    return chance >= 1 ? 1000 : chance > 0 ? (uint16_t)CLAMP(lround(chance * 1000), 1, 999) : 0;
}

static const parlor_ranked *entry_for(const parlor_ranking *ranking, parlor_move move) {
    size_t i = 0;
    while (i + 1 < ranking->count && ranking->moves[i].move != move)
        i++;
    return &ranking->moves[i];
}

static double share_lost(const parlor_ranking *ranking, const parlor_insight *insight,
                         const parlor_ranked *made) {
    double best = ranking->moves[0].value;
    double loss = best - made->value;
    switch (ranking->scale) {
    case PARLOR_SCALE_POINTS:
        return loss / (MAX(best, 0) + POINTS_AT_STAKE);
    case PARLOR_SCALE_CHANCES:
        return loss * loss * 2; /* small differences are the estimate's own noise */
    case PARLOR_SCALE_EXACT:
        return loss > 0;
    default:
        if (insight->has_costs)
            return loss > 0 ? fmin(fmax(insight->costs[made - ranking->moves], 0), 1) : 0;
        /* With nothing but an order, no move is worse than an inaccuracy. */
        return loss > 0
                   ? TYPICAL_SHARE * (double)(made - ranking->moves) / (double)(ranking->count - 1)
                   : 0;
    }
}

static move_mark mark_for(double share) {
    return share >= BLUNDER      ? MARK_BLUNDER
           : share >= MISTAKE    ? MARK_MISTAKE
           : share >= INACCURACY ? MARK_INACCURACY
                                 : MARK_OK;
}

/* Luck is what the spawn did to the prospects that the move had earned. */
static void judge_luck(review *r, double prospects) {
    if (r->count && !isnan(r->expected)) {
        graded_move *last = &r->moves[r->count - 1];
        double luck = prospects - r->expected;
        last->luck = review_round(r->scale, luck);
        last->unlucky = -luck >= BLUNDER * (r->expected + POINTS_AT_STAKE);
        r->unlucky += last->unlucky;
    }
    r->expected = NAN;
}

/* For the graph: the final score to be expected, or how things stand for the first seat. */
static double outlook(const parlor_ranking *ranking, const match *m, int seat, double value) {
    double score = (double)match_standing(m).score;
    switch (ranking->scale) {
    case PARLOR_SCALE_POINTS:
        return score + value;
    case PARLOR_SCALE_CHANCES:
        return seat ? 1 - value : value;
    case PARLOR_SCALE_EXACT:
        return seat ? -value : value;
    default:
        return score;
    }
}

static double points_for(const match *m, parlor_move move) {
    game_state after = m->state;
    match_game(m)->play(&after, move, NULL);
    return (double)(match_game(m)->standing(&after).score - match_standing(m).score);
}

static bool is_computer(const setup *s, int seat) {
    const char *opponent = setup_computer(s, seat);
    return opponent && str_equal(opponent, s->players[seat]);
}

static void grade(review *r, const match *m, const step *s, size_t position,
                  const parlor_ranking *ranking, const parlor_insight *insight, bool unsure) {
    const parlor_ranked *made = entry_for(ranking, s->move);
    double loss = unsure ? 0 : ranking->moves[0].value - made->value;
    double share = unsure ? 0 : share_lost(ranking, insight, made);
    parlor_move best = loss > 0 ? ranking->moves[0].move : s->move;
    r->moves = mem_grow(r->moves, &r->capacity, r->count, sizeof *r->moves);
    graded_move *g = &r->moves[r->count];
    *g = (graded_move){.seq = s->seq,
                       .number = m->progress.ply + 1,
                       .position = position,
                       .loss = review_round(r->scale, loss),
                       .outlook = review_round(r->scale, outlook(ranking, m, s->seat, made->value)),
                       .luck = NAN,
                       .place = {-1, -1},
                       .seat = (uint8_t)s->seat,
                       .scale = (uint8_t)r->scale,
                       .mark = (uint8_t)mark_for(share),
                       .unsure = unsure,
                       .by_computer = is_computer(&m->setup, s->seat)};
    if (insight->goal > 0 && !unsure) {
        g->goal = insight->goal;
        g->chance = review_thousandths(insight->chances[made - ranking->moves]);
        g->best_chance = loss > 0 ? review_thousandths(insight->chances[0]) : g->chance;
    }
    match_game(m)->name_move(&m->state, s->move, g->name);
    match_game(m)->name_move(&m->state, best, g->best);
    if (g->mark != MARK_OK) {
        parlor_view view;
        match_view(m, &view);
        g->place = review_place(&view, best);
    }
    r->marks[g->mark] += !g->by_computer;
    r->penalties[s->seat] += share;
    r->counts[s->seat] += !unsure;
    r->unsure += unsure;
    /* Of two in a decided game, the later is the one that could not be made good. */
    if (!g->by_computer && share >= MAX(r->worst_share, MISTAKE)) {
        r->worst_share = share;
        r->worst = r->count;
    }
    r->count++;
    if (ranking->scale == PARLOR_SCALE_POINTS && s->spawn.weight && !unsure)
        r->expected = made->value - points_for(m, s->move);
}

int review_step(review *r, const match *before, const step *s, size_t position,
                parlor_error *error) {
    if (s->type != PARLOR_EVENT_MOVE && s->type != PARLOR_EVENT_OVER)
        r->expected = NAN;
    if (s->type != PARLOR_EVENT_MOVE)
        return 0;
    parlor_ranking ranking;
    parlor_insight insight;
    parlor_question q = question_about(before, r->cancelled);
    q.effort = r->effort;
    int status = computer_advise(r->coach, &q, &ranking, &insight, error);
    if (status < 0)
        return status;
    if (ranking.scale != r->scale || status == PARLOR_UNSURE)
        r->expected = NAN;
    r->scale = ranking.scale;
    judge_luck(r, ranking.moves[0].value);
    grade(r, before, s, position, &ranking, &insight, status == PARLOR_UNSURE);
    return 0;
}

/* The few moves that it could judge would be taken for all that went wrong. */
static void withdraw_marks(review *r) {
    for (graded_move *g = r->moves; g < r->moves + r->count; g++) {
        memcpy(g->best, g->name, sizeof g->best);
        g->loss = 0;
        g->goal = 0;
        g->luck = NAN;
        g->place = (move_place){-1, -1};
        g->mark = MARK_OK;
        g->unlucky = false;
        g->unsure = true;
    }
    memset(r->marks, 0, sizeof r->marks);
    r->counts[0] = r->counts[1] = r->unlucky = 0;
    r->unsure = r->count;
    r->worst_share = 0;
}

void review_finish(review *r, const match *end) {
    if (match_game(end)->standing(&end->state).turn == PARLOR_NOBODY)
        judge_luck(r, 0);
    if (review_is_unsure(r))
        withdraw_marks(r);
    r->skipped = r->count ? r->moves[0].number - 1 : end->progress.ply;
    r->turning_point = r->worst_share > 0 ? &r->moves[r->worst] : NULL;
    r->setup = end->setup;
    r->score = match_standing(end).score;
}

void review_free(review *r) {
    free(r->moves);
    *r = (review){r->coach, r->effort, r->cancelled, .from_file = r->from_file};
}

double review_accuracy(const review *r, int seat) {
    double penalties = seat < 0 ? r->penalties[0] + r->penalties[1] : r->penalties[seat];
    size_t count = seat < 0 ? r->counts[0] + r->counts[1] : r->counts[seat];
    if (!count && r->unsure)
        return NAN;
    double mean = penalties / (double)MAX(count, 1);
    double accuracy = r->scale == PARLOR_SCALE_EXACT ? 1 - mean : exp(-mean / TYPICAL_SHARE);
    return round(accuracy * 1000) / 10;
}
