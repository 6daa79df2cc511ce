/* Records on their way to the ledger. The host gives one after every move, but the log already has
 * all that it says, and writing it would cost several times what the move does. So while a quick
 * game merely goes on, its latest record is kept here, and those that have waited longest are
 * written at a steady rate. */
#ifndef POSTGRES_RECORDS_H
#define POSTGRES_RECORDS_H

#include "store/writer.h"

typedef struct records {
    writer *writer;
    void *by_id;                         /* a tree for tsearch */
    TAILQ_HEAD(, kept_record) unwritten; /* the longest first */
    atomic_size_t unwritten_count;
    uv_timer_t timer;
} records;

void records_open(records *all, handles *group, writer *w);

void records_put(records *all, const parlor_record *r);

/* Any thread; blocks. As writer_flush, and if few games wait here they are stored too. */
void records_flush(records *all);

void records_forget(records *all);

#endif
