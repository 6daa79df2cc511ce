/* Games of 2048 from chosen boards, to see how a coach fares and whether its chances come true. */
#ifndef SUPPORT_TRIALS_H
#define SUPPORT_TRIALS_H

#include "support/players.h"

/* From a board as `--board` takes it, or from the beginning for NULL. */
NEVER_NULL match *match_from(const char *board, uint64_t seed);

int64_t largest_tile(const match *m);

/* Forecasts, sorted into tenths by the chance that was given. */
typedef struct forecasts {
    struct {
        double count, promised, came_true;
    } tenths[10];
} forecasts;

typedef struct trial {
    computers *players;
    const char *player;
    int effort;
    uint64_t most_moves;
    int64_t enough;      /* a tile at which to stop; or 0 */
    forecasts *forecast; /* or NULL */
} trial;

/* Plays on, and returns false if the game was lost. With `forecast`, the chance of one move in 16
 * is noted, and checked once that goal has been reached or the game lost. */
bool trial_play(const trial *t, match *m);

/* Boards on which people have left their large tiles elsewhere than a computer would. */
enum { ODD_BOARDS = 24 };
extern const char *const odd_boards[ODD_BOARDS];

#endif
