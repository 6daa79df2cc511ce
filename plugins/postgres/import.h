/* Moves the games of a single host's data folder to the database, in one transaction. A game that
 * is there already stays as it is, unless only the folder has gone on with it. */
#ifndef POSTGRES_IMPORT_H
#define POSTGRES_IMPORT_H

#include "link/link.h"

#include <parlor/storage.h>

/* Blocks. `from` is the folder's ledger. Returns 0 or PARLOR_EFAIL, with a line for the operator in
 * either case. */
int import_games(server *s, parlor_ledger *from, const char *folder, parlor_error *said);

#endif
