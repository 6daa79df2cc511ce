/* Has each game reviewed once, and keeps what is found. All of it blocks, and needs a store that is
 * open for writing. */
#ifndef PROGRESS_BACKLOG_H
#define PROGRESS_BACKLOG_H

#include "games.h"

/* Games that may need a review, newest first. All zeroes is none. */
typedef struct candidates {
    struct candidate {
        char id[PARLOR_ID];
        int64_t time;
    } * items;
    size_t count, capacity;
    int64_t mark; /* the highest that the ledger gave, of any game */
} candidates;

void candidates_add(candidates *c, const char *id, int64_t time);

/* Asks the ledger; this alone needs no open store. Free the items. */
candidates candidates_find(const store *s, parlor_search search);

bool backlog_is_reviewed(store *s, const char *id);

/* Notes those that have yet to be reviewed. */
void backlog_add(store *s, const candidates *c);

/* On a host: the same for all games that have changed since the last time. */
void backlog_follow_ledger(store *s);

/* Each returns 0, PARLOR_ECANCELED or PARLOR_EFAIL. The second takes the newest game that waits,
 * and returns 1 if there was one. */
int backlog_review(store *s, const char *id, parlor_error *error);
int backlog_review_next(store *s, parlor_error *error);

#endif
