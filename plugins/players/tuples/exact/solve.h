/* Solving 3x3. The sum of the tiles only ever rises, so the boards are listed a sum at a time from
 * the lowest, and then valued a sum at a time from the highest. */
#ifndef EXACT_SOLVE_H
#define EXACT_SOLVE_H

#include "weights.h"

#include <stdatomic.h>

/* Boards that are each other's turns or mirror images count as one. */
typedef struct findings {
    uint64_t positions; /* with a slide to be made, or with none left */
    double score;       /* to be expected of a whole game */
} findings;

/* Returns a file to be freed; or NULL, with an error. */
weight_file *solve(const atomic_bool *cancelled, findings *found, parlor_error *error);

#endif
