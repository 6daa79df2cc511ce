/* The ledger's questions. Each sees all that this host has put, except that on a busy host a game
 * in play may have gone on since; and all that the other hosts have stored. */
#ifndef POSTGRES_LEDGER_H
#define POSTGRES_LEDGER_H

#include "store/records.h"

/* Start one with its second and third fields. */
typedef struct ledger {
    parlor_ledger offered; /* first, so that what the host holds is this */
    server *server;
    records *records;
} ledger;

void ledger_open(ledger *l);

/* Blocks until the scores have all changes. Returns 0 or PARLOR_EFAIL. */
int ledger_settle(db_link *link, parlor_error *error);

#endif
