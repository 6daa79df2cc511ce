/* Many seeded games on many threads. Each game depends on its seed alone, and a kept bot gets its
 * games in a fixed order, so the results do not depend on the number of threads. */
#ifndef ARENA_ARENA_H
#define ARENA_ARENA_H

#include "arena/bout.h"
#include "kit/base/json.h"

/* The games of one entrant, or in a game for two of one pair: one in each round. */
typedef struct series {
    size_t first, second; /* the same in a game for one */
    /* By round, for the first; NAN if that game was not played. In a game for two a win scores 1
     * and a draw a half. A forfeit scores 0. */
    double *scores;
    size_t games;
    uint64_t moves;
    uint64_t cut_short;
    double seconds; /* as if it had had all threads */
    double processor_seconds;
    json_t *reached; /* for each milestone seen, the games that got no further */
} series;

typedef struct arena {
    bout_terms terms;
    entrant *entrants;
    size_t entrant_count;
    int seat;      /* the first entrant's; -1 to alternate */
    uint64_t seed; /* of the first round */
    size_t rounds;
    int threads;
    int log; /* a descriptor, or -1 */
    /* Is called after each game, by one thread at a time. May be NULL. */
    void (*progress)(void *user, size_t played, size_t all);
    void *user;

    /* The results. */
    series *series;
    size_t series_count;
    json_t *forfeits; /* in the order of the games */
} arena;

static inline bool arena_is_for_two(const arena *a) {
    return match_game(&a->terms.opening)->seats > 1;
}

/* How many games a round has. */
size_t arena_round_size(const arena *a);

/* Returns 0, PARLOR_EFAIL, or PARLOR_ECANCELED with the results so far. They must be freed in any
 * case. */
int arena_run(arena *a, parlor_error *error);
void arena_free_results(arena *a);

#endif
