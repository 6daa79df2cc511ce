/* Finds an unfinished game of the person at this machine, and brings it to their table. Nobody else
 * waits for the loop here, so these calls block. */
#ifndef HOST_RESUMING_H
#define HOST_RESUMING_H

#include "host/tables/table.h"

/* At the start: continues what the player would expect, and returns true. Otherwise `last` is the
 * game that they played last, or has no id. `game` is NULL unless they have named one. With
 * `insist` they have asked for an unfinished game, so any will do. */
bool resuming_as_expected(core *c, const parlor_plugin *game, bool insist, parlor_record *last);

/* Continues the game with that id; or, for "", the newest unfinished one besides that in play,
 * which is put aside. Returns 0, PARLOR_EINVAL if there is no such game, or PARLOR_EFAIL. */
int resuming_by_id(core *c, const char *id, parlor_error *error);

/* The `resume` of parlor_host. The position is published once every service has started. */
int resuming_for_service(core *c, const char *path, const parlor_table **resumed,
                         parlor_error *error);

/* Says so if the game that was played last is unfinished and has another player's name. */
void resuming_mention_other_name(core *c);

#endif
