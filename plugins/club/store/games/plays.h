/* Takes hosted games from the ledger, and with them their effect on ratings. */
#ifndef CLUB_PLAYS_H
#define CLUB_PLAYS_H

#include "store/store.h"

/* The next few that have changed. Sets the store's `is_behind` and `is_unsure`. */
void plays_take_some(store *s, task *t);

/* When an unfinished game runs out, if no host is down before then; or 0 if it can wait for ever.
 */
int64_t plays_deadline(store *s, const parlor_record *r);

/* The ids of some games that are about to run out. They are not given again for a while. */
json_t *plays_due(store *s, int64_t date);

/* Takes a game off the leaderboards, and out of ratings and head-to-head counts. */
void plays_void(store *s, const char *id);

#endif
