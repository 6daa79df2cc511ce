/* Writes games, their logs and the scores that follow from them. Doing any of it twice changes
 * nothing. Call these inside a transaction. */
#ifndef SCORES_ROWS_H
#define SCORES_ROWS_H

#include "kit/sql/statements.h"

#include <parlor/storage.h>

/* From the table that has the game, and knows best. */
void rows_put_live(connection *c, const parlor_record *r);

/* From a log or a note, which may be a copy, or out of date. */
void rows_put_found(connection *c, const parlor_record *r);

/* As the ledger's `exclude`. */
void rows_exclude(connection *c, const char *id, bool allowed);

/* For a score whose game has no record. */
void rows_inherit_best(connection *c, const char *game, const char *options, const char *name,
                       int64_t score);

/* As stored in the column `open`. Only a closed log may be pruned. */
typedef enum log_state {
    LOG_CLOSED,
    LOG_OPEN,      /* its game is unfinished; it is read again if its size has changed */
    LOG_UNSETTLED, /* it does not hold, or its game is over but at a table; every scan reads it */
} log_state;

void rows_note_log(connection *c, const char *name, int64_t size, log_state state);

/* Its games stay, with a copy of it if there is one, and so do their results. */
void rows_forget_log(connection *c, const char *name);

#endif
