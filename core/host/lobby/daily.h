/* The daily game of the person at this machine. Its seed is the date, so it is the same for
 * everyone. The first try of a day is the one that counts. These calls block. */
#ifndef HOST_DAILY_H
#define HOST_DAILY_H

#include "host/tables/plan.h"
#include "kit/base/json.h"

/* Makes a plan that of today's game, as practice if there has been a try. With `may_continue`, it
 * instead goes on with that try if it is unfinished, and returns true. */
bool daily_prepare(core *c, plan *p, bool may_continue);

/* The `standings` of the player's own tries on a day. `game` may be NULL. */
json_t *daily_standings(core *c, int day, const char *game);

#endif
