/* One refereed game, from its seed to its result. It blocks, and suits any thread. */
#ifndef ARENA_BOUT_H
#define ARENA_BOUT_H

#include "arena/bot.h"
#include "match/computers.h"

typedef struct entrant {
    char name[PARLOR_NAME];
    computer *computer; /* or else: */
    bot bot;            /* which is copied for each game, unless it is kept */
    /* Games running in which it has not made a first move in time, and has had to be killed. */
    atomic_int silences, overstays;
    atomic_bool was_cut_off;
} entrant;

typedef struct bout_terms {
    match opening; /* before chance has acted; its seed and players are set for each bout */
    int effort;    /* of a computer player */
    uint64_t most_moves;
    const atomic_bool *cancelled;
} bout_terms;

enum { MOST_MILESTONES = 64 };

typedef struct bout {
    uint64_t seed;
    entrant *seats[PARLOR_MAX_SEATS];
    buffer *log; /* the events are appended here, unless it is NULL */

    parlor_standing end;
    uint64_t moves;
    int64_t milestones[MOST_MILESTONES]; /* in the order they were reached */
    size_t milestone_count;
    bool cut_short;      /* by `most_moves` */
    int forfeited_by;    /* a seat, or PARLOR_NOBODY */
    parlor_error reason; /* for the forfeit, or for failing */
} bout;

/* Returns 0, PARLOR_ECANCELED or PARLOR_EFAIL. */
int bout_play(const bout_terms *terms, bout *b);

#endif
