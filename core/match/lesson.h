/* A position with what the coach has to say of it, as JSON that frontends only show. A review's
 * moments and a drill's questions are both made of these parts. Any thread; they block. */
#ifndef MATCH_LESSON_H
#define MATCH_LESSON_H

#include "kit/base/json.h"
#include "match/grading.h"

typedef struct teacher {
    computer *coach;
    int effort;
    const atomic_bool *cancelled;
} teacher;

/* The position, the `best` move and where it is, and the `line` in which the coach plays on from
 * that move. If the coach fails or is cancelled, the line is cut short. */
json_t *lesson_of(const teacher *t, const match *m, parlor_move best);

/* A `move` in that position, where it is, what it has `cost` and the `reason`. */
json_t *lesson_verdict(const match *m, const graded_move *g);

/* Adds `direction` or `cell`, whichever the move has. */
void place_put(json_t *into, move_place place);

#endif
