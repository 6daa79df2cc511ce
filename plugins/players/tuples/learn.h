/* Learning a network by playing: temporal differences between the boards just after each slide,
 * with a learning rate for each weight that follows how coherent its errors have been. Threads
 * share the weights without locks; an update that is lost now and then does no harm. */
#ifndef TUPLES_LEARN_H
#define TUPLES_LEARN_H

#include "kit/base/ranking.h"
#include "network.h"

typedef struct school {
    shape shape;
    bool shared; /* by several threads */
    slide_table slides;
    _Atomic uint64_t *weights;
} school;

/* `from` gives the shape, and the weights to go on from unless those are NULL. Returns NULL with
 * an error if there is not enough memory. */
school *school_open(const network *from, parlor_error *error);
void school_close(school *s);

/* Rounds the weights into a network that has room for them. Lessons may go on meanwhile. */
void school_export(const school *s, network *to);

typedef struct lesson {
    uint64_t score; /* of the game from its opening */
    uint64_t moves;
} lesson;

/* Plays one game, and the later parts of it a few more times, learning from each move. */
lesson school_teach(school *s, dice *d);

#endif
