/* Reads logs, and writes what they hold into the score file. Findings wait in memory for a moment,
 * since a transaction for each would take most of the time. These calls block. */
#ifndef SCORES_HARVEST_H
#define SCORES_HARVEST_H

#include "database.h"

#include <parlor/storage.h>

typedef struct indexer {
    database *db;
    const parlor_log_reader *reader;
    const atomic_bool *cancelled;
    bool warns; /* of logs that do not hold */
} indexer;

/* Start one with its first two fields. */
typedef struct harvest {
    const indexer *indexer;
    parlor_error *error;

    int status; /* as database_transact gives it; after a failure nothing more is written */
    struct finding *findings;
    size_t count, capacity;
    uint64_t began;
} harvest;

/* Whether it has neither failed nor been cancelled. */
bool harvest_goes_on(const harvest *h);

/* With `glance`, only the end of the log's last game is read. */
void harvest_read(harvest *h, const char *name, int64_t size, bool glance);
void harvest_note_gone(harvest *h, const char *name);

/* Writes what is left, and returns the status. */
int harvest_end(harvest *h);

/* The size of the log with that name; or -1, with errno set. */
int64_t indexer_size_of(const indexer *x, const char *name);

#endif
