/* Whose games are whose, and which of them count. */
#ifndef PROGRESS_GAMES_H
#define PROGRESS_GAMES_H

#include "store.h"

enum { OWNER_TEXT = PARLOR_NAME + 16 };

/* Someone who has drills: an account on a host, and else a name. */
typedef struct learner {
    char name[PARLOR_NAME];
    char account[PARLOR_ID];
} learner;

/* The key of their rows. */
void learner_key(const char *name, const char *account, char key[OWNER_TEXT]);

/* Whether a seat's play goes into the statistics. */
bool game_counts_for(const parlor_record *r, int seat);

/* Whether a seat's moves are reviewed: those of a learner, in practice too. */
bool game_is_reviewed_for(const parlor_record *r, int seat);
bool game_is_reviewed(const parlor_record *r); /* for any seat */

/* Whether its review is worth waiting for. */
bool game_is_quick_to_review(const parlor_record *r);

#endif
