/* Continues an unfinished game from its log. */
#ifndef HOST_RESUME_H
#define HOST_RESUME_H

#include "host/core.h"

/* The host table's `resume`. The position is published once every service has started. */
int resume_log(core *c, const char *path, bool one_game, const parlor_table **resumed,
               parlor_error *error);

#endif
