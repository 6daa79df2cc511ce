/* Keeps a host's logs within the size that its operator has set, by deleting the oldest ones of
 * games that are over. The ledger has their results by then, and keeps them. Blocks. */
#ifndef SCORES_RETENTION_H
#define SCORES_RETENTION_H

#include "database.h"

/* Returns as database_transact does. */
int retention_enforce(database *db, uint64_t most_bytes, parlor_error *error);

#endif
