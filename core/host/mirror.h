/* A table that stands for one on another host: commands go there, and what comes back besides the
 * game itself is handled here. None of it is trusted. */
#ifndef HOST_MIRROR_H
#define HOST_MIRROR_H

#include "host/client.h"
#include "host/table.h"

bool table_is_mirror(const table *t);

/* Passes a command on to the other host. */
PRINTF_LIKE(2, 3) void mirror_relay(parlor_client *client, const char *pattern, ...);

/* Takes a line that has no position: seats, replies and whatever later versions add. */
void mirror_hear(table *t, json_t *line);

#endif
