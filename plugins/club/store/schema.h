/* The tables of club.db. */
#ifndef CLUB_SCHEMA_H
#define CLUB_SCHEMA_H

#include "store/store.h"

/* Stands for a file from a newer Parlor, among SQLite's statuses. */
enum { SCHEMA_IS_NEWER = SQLITE_MISMATCH };

/* Creates the tables in an empty file, and refuses a newer or a foreign one untouched. */
void schema_bring_up_to_date(store *s);

#endif
