/* The latest move as it unfolds: first things slide, then they pop and appear. */
#ifndef TTY_MOTION_H
#define TTY_MOTION_H

#include <parlor/table.h>

enum { MOTION_FRAME_MS = 12 };

/* All zeroes is one at rest. */
typedef struct motion {
    bool enabled;
    bool running;
    uint64_t began; /* in milliseconds */
    int64_t points; /* that the move gained */
    parlor_effects effects;
    parlor_cell before[PARLOR_MAX_CELLS];
    parlor_cell after[PARLOR_MAX_CELLS];

    double slid;  /* from 0 to 1 */
    double grown; /* likewise, once `slid` is 1 */
} motion;

/* Takes the client's events. */
void motion_hear(motion *m, const parlor_event *event, uint64_t now);

/* Brings `slid` and `grown` up to date. Returns whether another frame is needed. */
bool motion_advance(motion *m, uint64_t now);

/* Whether the running move has such an effect: a slide from `cell`, or anything else on it. */
bool motion_touches(const motion *m, parlor_effect_kind kind, int cell);

#endif
