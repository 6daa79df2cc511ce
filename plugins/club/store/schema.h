/* The tables of club.db. */
#ifndef CLUB_SCHEMA_H
#define CLUB_SCHEMA_H

#include "store/store.h"

/* Stands for a file from a newer Parlor, among SQLite's statuses. */
enum { SCHEMA_IS_NEWER = SQLITE_MISMATCH };

/* Returns the version, and fails the connection if that is newer or the file is foreign. */
int64_t schema_check(connection *c);

/* Creates the tables in an empty file, and refuses a newer or a foreign one untouched. */
void schema_bring_up_to_date(store *s);

#endif
