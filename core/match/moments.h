/* Which of a game's graded moves mattered. */
#ifndef MATCH_MOMENTS_H
#define MATCH_MOMENTS_H

#include "match/grading.h"

enum { MOST_MOMENTS = 3 };

/* The mistake by which the game was really lost, or NULL. `end` is the match after the moves. */
const graded_move *moments_turning_point(const graded_move *moves, size_t count, const match *end);

/* How much a marked move deserves to be chosen; 0 for not at all. */
typedef float move_worth(const void *user, const graded_move *g);

typedef struct moment_choice {
    const graded_move *moves;
    size_t count;
    const graded_move *first; /* is chosen whatever the others are; may be NULL */
    uint64_t apart;           /* moves that are closer than this tell the same story */
    move_worth *worth;
    const void *user;
} moment_choice;

/* Writes the worthiest of people's marked moves in the order of play, and returns their number. */
size_t moments_choose(const moment_choice *c, const graded_move *chosen[MOST_MOMENTS]);

#endif
