/* A table that shows a recording: a log that a source reads, or a game that has just ended. */
#ifndef HOST_REPLAYED_H
#define HOST_REPLAYED_H

#include "host/tables/table.h"

extern const table_kind replayed_kind;

/* Has a source feed a table that has a playback, from `descriptor` unless that is -1.
 * Returns 0, PARLOR_EINVAL or PARLOR_EFAIL. */
int source_start(const parlor_plugin *source, table *fed, const char *argument, int descriptor,
                 parlor_error *error);

/* The `replay` of parlor_host. */
int replayed_for_client(parlor_client *client, const char *title, int fd, parlor_error *error);

/* Moves a client to a replay of the game at its table, paused at the end. */
void replayed_rewind(parlor_client *client);

/* Moves a client to a replay of a tape, which is emptied: paused at its start, or running as fast
 * as the client reads. */
void replayed_show(parlor_client *client, const char *name, tape *recorded, bool at_once);

/* The `feed` and `finish` of parlor_host. */
int replayed_feed(table *t, const char *line, size_t length, parlor_error *error);
void replayed_finish(table *t, const char *trouble);

#endif
