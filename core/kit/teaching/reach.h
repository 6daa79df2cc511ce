/* How often each milestone is reached. */
#ifndef KIT_REACH_H
#define KIT_REACH_H

#include "kit/base/json.h"

/* `ended` has, for each milestone in decimal, the number of games that got that far and no further.
 * The result has for each of those, and for `goal` unless that is 0, the share of all games that
 * got at least that far. Its keys rise. */
json_t *reach_of(json_t *ended, size_t games, int64_t goal);

#endif
