/* What the host's coach has said, kept for as long as it is true of the table. */
#ifndef TTY_COACH_REPLIES_H
#define TTY_COACH_REPLIES_H

#include "kit/base/json.h"

/* All zeroes is one that has said nothing. */
typedef struct coach_replies {
    json_t *hint;   /* on the position shown; or NULL */
    json_t *review; /* of one game at this table; or NULL */
    bool rewound;   /* the user's own game has ended, and they have left it for its replay */
} coach_replies;

/* Takes the client's events. */
void coach_hear(coach_replies *c, const parlor_event *event);
void coach_forget_review(coach_replies *c);
void coach_free(coach_replies *c);

/* The review, if the table is a recording that stands in the reviewed game; else NULL. */
const json_t *coach_review_at(const coach_replies *c, const parlor_table *table);

size_t review_length(const json_t *review);
const json_t *review_move(const json_t *review, size_t index);
char review_sign_at(const json_t *review, size_t index);

/* On the timeline, just before that move. */
size_t review_position(const json_t *review, size_t index);

/* Each returns false if there is none: the move made from `position`, and the nearest of its
 * mistakes in `direction`, 1 or -1. */
bool review_find_move(const json_t *review, size_t position, size_t *index);
bool review_find_mistake(const json_t *review, size_t position, int direction, size_t *index);

#endif
