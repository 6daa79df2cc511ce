/* Many seeded games on many threads. Each game depends on its seed alone, so the results do not
 * depend on the number of threads. */
#ifndef ARENA_ARENA_H
#define ARENA_ARENA_H

#include "arena/bout.h"
#include "kit/base/json.h"

typedef struct arena {
    bout_terms terms;
    const contestant *contestant;
    const contestant *opponent; /* games for two */
    int seat;                   /* the contestant's; -1 to alternate */
    uint64_t seed;
    size_t games;
    int threads;
    int log; /* a descriptor, or -1 */
} arena;

/* For the contestant. In a game for two a win scores 1 and a draw a half; a forfeit scores 0. */
typedef struct results {
    size_t games;
    double *scores; /* by game */
    uint64_t moves;
    uint64_t cut_short;
    double seconds;
    double processor_seconds;
    json_t *reached;  /* for each milestone seen, the games that got no further */
    json_t *forfeits; /* by either side */
} results;

/* Returns 0, PARLOR_ECANCELED or PARLOR_EFAIL. The results must be freed in any case. */
int arena_run(const arena *a, results *out, parlor_error *error);
void results_free(results *r);

#endif
