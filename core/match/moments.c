#include "match/moments.h"

#include <math.h>

/* A player is out of trouble after this many positions in a row with less danger than this, and
 * with prospects that are nearly as good as they have been. */
enum { CALM_MOVES = 3 };
static const float CALM = 0.005F, NEARLY = 0.95F;

/* The last moves of a lost game mostly finish what an earlier one began. That one may look slight,
 * since a coach gets out of trouble far more often than a person. */
enum { FINISHING_MOVES = 2 };

static bool is_mistake(const graded_move *g) {
    return g->mark >= MARK_MISTAKE && !g->by_computer;
}

static const graded_move *worst_of(const graded_move *first, const graded_move *end,
                                   move_mark least) {
    const graded_move *worst = NULL;
    for (const graded_move *g = first; g < end; g++)
        if (g->mark >= least && (!worst || g->share > worst->share))
            worst = g;
    return worst;
}

/* The first move of the trouble that the player never got out of. */
static size_t last_trouble(const graded_move *moves, size_t count) {
    size_t begins = 0, calm = 0;
    float peak = 0;
    for (size_t i = 0; i < count; i++) {
        const graded_move *g = &moves[i];
        peak = g->has_risen ? g->prospects : fmaxf(peak, g->prospects);
        calm = g->danger < CALM ? calm + 1 : 0;
        bool restored = g->scale != PARLOR_SCALE_POINTS || g->prospects >= NEARLY * peak;
        if (g->has_risen || (calm >= CALM_MOVES && restored))
            begins = i;
    }
    return begins;
}

static const graded_move *turning_point_for_one(const graded_move *moves, size_t count,
                                                const match *end) {
    bool is_over = match_game(end)->standing(&end->state).turn == PARLOR_NOBODY;
    if (!count || moves[count - 1].chance == 1000)
        return NULL; /* the last move has reached the goal */
    const graded_move *first = moves + last_trouble(moves, count);
    move_mark least = first->scale == PARLOR_SCALE_POINTS ? MARK_INACCURACY : MARK_BLUNDER;
    const graded_move *earlier =
        is_over ? worst_of(first, moves + count - MIN(count, FINISHING_MOVES), least) : NULL;
    return earlier ? earlier : worst_of(first, moves + count, MARK_MISTAKE);
}

/* Whether the other side has since given back at least half of what a move lost. */
static bool is_made_good(const graded_move *g, const graded_move *end) {
    for (const graded_move *later = g + 1; later < end; later++)
        if (later->seat == g->seat && !later->unsure &&
            later->prospects >= g->prospects - (float)g->loss * 0.49F)
            return true;
    return false;
}

/* Of two that are as bad, the later is the one that could not be made good. */
static const graded_move *turning_point_for_two(const graded_move *moves, size_t count,
                                                int winner) {
    const graded_move *worst = NULL;
    for (const graded_move *g = moves; g && g < moves + count; g++)
        if (is_mistake(g) && g->seat != winner && (!worst || g->share >= worst->share) &&
            !is_made_good(g, moves + count))
            worst = g;
    return worst;
}

const graded_move *moments_turning_point(const graded_move *moves, size_t count, const match *end) {
    return match_game(end)->seats > 1
               ? turning_point_for_two(moves, count, match_game(end)->standing(&end->state).winner)
               : turning_point_for_one(moves, count, end);
}

/* A blunder is a story of its own, even just after the inaccuracy that led to it. */
static bool is_apart(const moment_choice *c, const graded_move *g, const graded_move **chosen,
                     size_t count) {
    for (size_t i = 0; i < count; i++)
        if ((uint64_t)(MAX(g, chosen[i]) - MIN(g, chosen[i])) < c->apart &&
            !(g->mark == MARK_BLUNDER && chosen[i]->mark == MARK_INACCURACY))
            return false;
    return true;
}

static const graded_move *next_best(const moment_choice *c, const graded_move **chosen,
                                    size_t count) {
    const graded_move *best = NULL;
    float most = 0;
    for (const graded_move *g = c->moves; g && g < c->moves + c->count; g++) {
        if (g->mark == MARK_OK || g->by_computer || !is_apart(c, g, chosen, count))
            continue;
        float worth = c->worth(c->user, g);
        if (worth > most) {
            most = worth;
            best = g;
        }
    }
    return best;
}

size_t moments_choose(const moment_choice *c, const graded_move *chosen[MOST_MOMENTS]) {
    size_t count = 0;
    for (; count < MOST_MOMENTS; count++) {
        const graded_move *next = !count && c->first ? c->first : next_best(c, chosen, count);
        if (!next)
            break;
        size_t place = count;
        for (; place > 0 && chosen[place - 1] > next; place--)
            chosen[place] = chosen[place - 1];
        chosen[place] = next;
    }
    return count;
}
