/* Keeps a race's audience up to date. A hundred boards for a thousand watchers are too much for one
 * turn of the loop, so each turn sends a little, to those who have waited longest. */
#ifndef CLUB_RACE_TELLING_H
#define CLUB_RACE_TELLING_H

#include "races/race.h"

/* Bytes that one turn may still send to each audience. */
typedef struct budget {
    int64_t bytes[AUDIENCES];
} budget;

#define TURN_BUDGET ((budget){{[WATCHERS] = 128 << 10, [RACERS] = 96 << 10}})

/* Returns whether anything is left to do. */
bool race_tell_some(race *r, budget *b);

/* The `race` line for all racers now, whatever it costs. */
void race_tell_racers(race *r);

/* For one who has just come or asked: the `race` line, and the standings if there are any. */
void race_tell_one(member *m);

#endif
