/* What the ledger says, and getting in its way. */
#ifndef SUPPORT_LEDGER_H
#define SUPPORT_LEDGER_H

#include "support/test.h"

#include <sqlite3.h>

#define SCORE_FILE DATA_FOLDER "/scores.db"

/* What `parlor history --json` prints. */
NEVER_NULL json_t *history_rows(void);

/* A field of each of those rows, newest first, as "a b c". */
NEVER_NULL const char *history_column(const char *path);

/* A name's tallies added up, as "WINS-DRAWS-LOSSES". */
NEVER_NULL const char *tally_of(const char *name);

/* Opens the score file and runs that, such as "BEGIN IMMEDIATE". The caller closes it. */
NEVER_NULL sqlite3 *score_file_run(const char *sql);

/* The same for any database in the data folder, such as "club.db". */
NEVER_NULL sqlite3 *data_file_run(const char *name, const char *sql);

/* The number that a query gives there. */
int64_t data_file_number(const char *name, const char *sql);

/* Puts what that release stored in the sandbox, such as "1.0". */
void restore_release_data(const char *version);

#endif
