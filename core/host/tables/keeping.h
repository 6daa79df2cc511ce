/* What is kept of a table's games: their lines go to the journal and their records to the ledger.
 * Neither is waited for, except as play.h says. */
#ifndef HOST_KEEPING_H
#define HOST_KEEPING_H

#include "host/tables/table.h"

/* A step's line as it belongs in the log. That is `public` unless it is NULL or differs; then it
 * is made in `own`. */
const char *keeping_line(const table *t, const match *m, const parlor_view *view, const step *s,
                         const buffer *public, buffer *own);

/* Keeps a step that `m` has taken. A `start` puts the game before it aside. */
void keeping_add(table *t, const match *m, const step *s, const char *line);

/* Goes on with a game that was kept before. Without a `log` it gets a new one, which begins with
 * `lines`. */
void keeping_continue(table *t, const parlor_record *record, parlor_log *log, const char *lines);

/* Calls `done` once a kill could not lose what has been added; until then the table is storing.
 * Returns false instead if there is nothing to wait for. Asking again prolongs the wait. */
bool keeping_secure(table *t, void (*done)(table *t));

/* For when the keepers will never answer. */
void keeping_stop_waiting(table *t);

/* NULL unless the game was played here, or goes on here. */
const parlor_record *keeping_record(const table *t);

/* Whether the game could be found and continued once the table has closed. */
bool keeping_can_sleep(const table *t);

/* The table is done with its game, finished or not. */
void keeping_end(table *t, bool asleep);

#endif
