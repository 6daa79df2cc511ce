#include "support/pupils.h"

#include "kit/base/ranking.h"
#include "support/test.h"

#include <stdlib.h>

const pupil pupils[PUPILS] = {
    {"random", NULL, 0},     {"circling", "", 0},     {"corner", "lurd", 0},
    {"30% hints", NULL, 30}, {"50% hints", NULL, 50}, {"corner, 50% hints", "lurd", 50},
    {"70% hints", NULL, 70}, {"85% hints", NULL, 85}, {"corner, 80% hints", "lurd", 80},
    {"95% hints", NULL, 95},
};

static parlor_move by_habit(const match *m, const char *habit, dice *d) {
    parlor_move moves[PARLOR_MAX_MOVES];
    size_t count = match_game(m)->moves(&m->state, moves);
    habit = habit && !*habit ? &"lurdlurd"[m->progress.ply % 4] : habit;
    for (; habit && *habit; habit++)
        for (size_t i = 0; i < count; i++)
            if ("lrud"[moves[i]] == *habit)
                return moves[i];
    return moves[dice_roll(d, count)];
}

static void release(void *r) {
    review_free(r);
    free(r);
}

review *pupil_play(computers *players, const pupil *p, uint64_t seed) {
    static const atomic_bool never = false;
    match *m = match_of("2048", seed);
    parlor_error error;
    review *r = own(mem_alloc(1, sizeof *r), release);
    *r = (review){.coach = computers_coach(players, NULL, &m->setup, &error),
                  .effort = USUAL_EFFORT,
                  .cancelled = &never};
    for (dice d = {seed, 0}; match_standing(m).turn >= 0;) {
        advice a;
        step s;
        bool asks = (int)dice_roll(&d, 100) < p->percent;
        if ((asks && advice_ask(r->coach, m, USUAL_EFFORT, &never, &a, &error) < 0) ||
            match_propose(m,
                          (parlor_move)(asks ? a.ranking.moves[0].move : by_habit(m, p->habit, &d)),
                          &s) < 0 ||
            review_step(r, m, &s, 0, &error) < 0 || match_apply(m, &s, NULL, &error) < 0)
            ck_abort_msg("%s", error.message);
    }
    review_finish(r, m);
    return r;
}

static double rank_of(const double *values, size_t count, size_t index) {
    double below = 0;
    for (size_t i = 0; i < count; i++)
        below += values[i] < values[index] || (values[i] <= values[index] && i < index);
    return below;
}

double rank_correlation(const double *a, const double *b, size_t count) {
    double squares = 0, n = (double)count;
    for (size_t i = 0; i < count; i++) {
        double apart = rank_of(a, count, i) - rank_of(b, count, i);
        squares += apart * apart;
    }
    return 1 - 6 * squares / (n * (n * n - 1));
}
