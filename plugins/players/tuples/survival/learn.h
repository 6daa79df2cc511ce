/* Learning a network by playing: temporal differences between the boards just after each slide,
 * with a learning rate for each weight that follows how coherent its errors have been. Threads
 * share the weights without locks; an update that is lost now and then does no harm. */
#ifndef SURVIVAL_LEARN_H
#define SURVIVAL_LEARN_H

#include "starts.h"

typedef struct school {
    indexer indexer;
    slide_table slides;
    starts starts;
    _Atomic uint64_t *weights;
    size_t places;
    int heavy_rank;
    bool wide; /* whether to use AVX2, which changes no result */
} school;

/* Returns NULL with an error if there is not enough memory. */
school *school_open(const design *d, parlor_error *error);
void school_close(school *s);

void school_import(school *s, const learning *learnt);

/* Lessons may go on during either of these. */
void school_export(const school *s, learning *learnt);
void school_hazards(const school *s, float hazards[STRETCHES]);

typedef struct lesson {
    uint64_t games; /* parts of games, in truth */
    uint64_t moves;
} lesson;

typedef struct manner {
    bool young;     /* a young learner is held to one formation */
    float rate;     /* of learning, at most 1 */
    uint32_t stage; /* in which nearly all its episodes begin */
} manner;

/* Plays and learns for some thousands of moves. */
lesson school_teach(school *s, manner how, dice *d);

#endif
