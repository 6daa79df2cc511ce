/* From a game in the ledger to its lines. */
#ifndef PROTOCOL_LISTED_LOG_H
#define PROTOCOL_LISTED_LOG_H

#include "loader/catalog.h"

#include <parlor/storage.h>

/* Opens the lines of the first game that the search finds, without those of any other in its log.
 * The ledger is given the search's patience only if it does not have the game at once. Unless
 * `path` is NULL it gets the log's, to be freed. Blocks, and suits any thread; `ledger` may be
 * NULL. Returns a descriptor, PARLOR_EINVAL if there is no such game, or PARLOR_EFAIL. */
int log_open_listed(parlor_ledger *ledger, catalog *plugins, const char *data_folder,
                    parlor_search search, char **path, parlor_error *error);

#endif
