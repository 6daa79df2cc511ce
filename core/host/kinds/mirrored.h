/* A table that stands for one on another host: commands go there, and what comes back is shown
 * here. None of it is trusted. */
#ifndef HOST_MIRRORED_H
#define HOST_MIRRORED_H

#include "host/tables/table.h"

extern const table_kind mirrored_kind;

/* Takes a line as it happens: a step, seats, a reply, or whatever later versions add.
 * Returns 0, PARLOR_ESYNTAX or PARLOR_EFAIL. */
int mirrored_feed(table *t, const char *line, size_t length, parlor_error *error);

#endif
