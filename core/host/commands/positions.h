/* What an editor of positions needs to know about a game. */
#ifndef HOST_POSITIONS_H
#define HOST_POSITIONS_H

#include "kit/base/json.h"

/* The `position` of an entry in `games`; NULL for a game that cannot start from one. */
json_t *positions_describe(const parlor_plugin *game);

#endif
