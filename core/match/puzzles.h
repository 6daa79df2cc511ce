/* Positions for drills: those in which one move is clearly the best. Any thread; they block. Each
 * int is 0, PARLOR_EINVAL if there is no such position, PARLOR_ECANCELED or PARLOR_EFAIL. */
#ifndef MATCH_PUZZLES_H
#define MATCH_PUZZLES_H

#include "match/lesson.h"
#include "match/review.h"

/* What a finished review has for statistics and drills: for each seat its `accuracy`, its
 * `mistakes` by kind, and its costliest `puzzles`. */
json_t *puzzles_sum_up(const review *r);

/* The lesson of a position, with a verdict on each legal move in `answers`, best first. */
int puzzle_teach(const teacher *t, const match *m, json_t **lesson, parlor_error *error);

/* Plays games from `opening`, whose seed it takes, until the coach meets one that it can explain.
 * `stage` is one of the game's, or -1 for any. */
int puzzle_find(const teacher *t, const match *opening, int stage, char code[PARLOR_CODE],
                parlor_error *error);

#endif
