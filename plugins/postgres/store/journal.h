/* The journal: a log is the rows of `lines` for its game, whose id is its name. */
#ifndef POSTGRES_JOURNAL_H
#define POSTGRES_JOURNAL_H

#include "store/writer.h"

/* Start one with all but its first field. */
typedef struct journal {
    parlor_journal offered; /* first, so that what the host holds is this */
    server *server;
    writer *writer;
    /* A log of an earlier term has been added to, so its table has two owners. */
    void (*outlived)(void *user);
    void *user;
} journal;

void journal_open(journal *j);

/* For a game whose place this host has taken. `next` is the number of its next piece. */
parlor_log *journal_adopt(journal *j, const char *game, int64_t next);

#endif
