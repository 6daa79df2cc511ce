/* For benchmarks: very many accounts, written straight into club.db. They are counted from 0. */
#ifndef SUPPORT_ROLL_H
#define SUPPORT_ROLL_H

#include "kit/sql/statements.h"
#include "support/hosting.h"

#include <parlor/storage.h>

#define ROLL_FILE DATA_FOLDER "/club.db"

typedef struct enrolled {
    char id[PARLOR_ID];
    char name[16];
    char key[33];
} enrolled;

enrolled roll_account(size_t number);

/* The number of the account that has this name. */
size_t roll_number(const char *name);

/* Makes the data folder, with no games in it. */
void roll_fill(size_t count);

/* Connected, greeted and signed in. */
guest roll_arrive(const process *server, size_t number);

/* Returns once the running host's club has taken every game that the ledger has. */
void roll_await_games(void);

/* One of the host's files, in a transaction for bulk work. No host may run until it is closed. */
connection bulk_open(const char *path);
void bulk_close(connection *c);

/* Indexes are much quicker to make afterwards. Drops all but those `needed`, as "a|b", and returns
 * the script that makes them again. */
NEVER_NULL const char *bulk_drop_indexes(connection *c, const char *needed);

/* Spreads consecutive numbers over all 64 bits, as ids are. No two give the same. */
uint64_t scattered(uint64_t number);

#endif
