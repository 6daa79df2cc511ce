/* A weight file, ready to judge boards in the way that its shape and version call for. */
#ifndef TUPLES_MIND_H
#define TUPLES_MIND_H

#include "grid.h"
#include "weights.h"

#include <parlor/player.h>

typedef struct mind mind;

/* It takes the file, and frees it when it is closed. */
mind *mind_open(weight_file *file);
void mind_close(mind *m);

/* The values are points still to be expected. Returns false for a board that it cannot judge. */
bool mind_appraise(const mind *m, const grid *g, bool spawns_fours, const parlor_question *q,
                   appraisal *a);

#endif
