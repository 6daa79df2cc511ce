/* All that differs between the networks of `quick` and `strong`. */
#ifndef SURVIVAL_DESIGN_H
#define SURVIVAL_DESIGN_H

#include "shape.h"

#include <stddef.h>
#include <stdint.h>

enum { FEATURES = 24 };

typedef struct design {
    /* Weight files depend on these three. */
    uint16_t groups[FEATURES]; /* a hexadecimal digit is a row, the top one last */
    uint32_t places;           /* that a hash can give: 1 to 31 times a power of two */
    int alike;                 /* stages with up to this many large tiles share their weights */

    uint64_t youth;    /* the games for which the learner is held to one formation */
    int heavy_rank;    /* from which tiles are always to be kept in it */
    uint64_t dwelling; /* the lessons for which a thread stays with one stage */
    float late_share;  /* of its due, that the learner spends on games past 16384 */
    uint64_t budget;   /* the boards valued for a move in grave danger, at the usual effort */
    float even_danger; /* of a stretch to the learner, half of which this search prevents */
} design;

const design *design_of(shape s);

/* A group's last cells are added to its hash, so a table reaches a little further. */
static inline size_t places_in(const design *d) {
    return (size_t)d->places + 256;
}

#endif
