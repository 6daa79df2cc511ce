/* The tables of the score file, and the way to them from each earlier version. */
#ifndef SCORES_SCHEMA_H
#define SCORES_SCHEMA_H

#include "kit/sql/statements.h"

enum { SCHEMA_VERSION = 2 };

/* Stands for a file from a newer Parlor, among SQLite's statuses. */
enum { SCHEMA_IS_NEWER = SQLITE_MISMATCH };

/* Reads the version, and leaves the connection's status at SCHEMA_IS_NEWER, or at SQLITE_CORRUPT
 * if the tables are not those of that version. */
int64_t schema_check(connection *c);

/* Creates or migrates, all or nothing. */
void schema_bring_up_to_date(connection *c);

#endif
