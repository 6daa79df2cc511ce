/* Leaderboards: best scores in a game for one, and settled ratings in a game for two. */
#ifndef CLUB_LEADERS_H
#define CLUB_LEADERS_H

#include "store/store.h"

/* Given the `game`, its `options` as text, the `period` and whether it is `for_two`. Replies with
 * `leaders`. */
extern const chore chore_leaders;

#endif
