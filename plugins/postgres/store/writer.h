/* All that a host writes while it plays: lines, records and places. They go in batches, each one
 * transaction that fails unless the host still has its lease. */
#ifndef POSTGRES_WRITER_H
#define POSTGRES_WRITER_H

#include "kit/io/mailbox.h"
#include "link/awaiters.h"
#include "link/pace.h"
#include "link/wire.h"

#include <parlor/site.h>

/* Start one with its first three fields. */
typedef struct writer {
    mailbox *mail;
    void (*clashed)(void *user, const char *code);
    void *user;

    wire *wire; /* NULL while the host is cut off, and then nothing is taken */
    parlor_member self;
    pace pace;
    uv_thread_t loop_thread;

    array logs, numbers, pieces, discarded, released;
    json_t *records; /* their texts, by id */
    json_t *places;  /* the same by code; null for one that is withdrawn */
    awaiters waiting, in_flight;
    bool flies_places;
    atomic_bool owes_questions; /* it has something that a question must see, and is not stored */
} writer;

void writer_open(writer *w, handles *group);
void writer_free(writer *w);

/* Blocks. Readies a connection for `writer_attach`. Returns 0 or PARLOR_EFAIL. */
int writer_prepare(db_link *l, parlor_error *error);

/* With NULL, it forgets all that has yet to be stored. */
void writer_attach(writer *w, wire *to, parlor_member self);

void writer_append(writer *w, const char *game, int64_t number, const char *lines);
void writer_release(writer *w, const char *game, bool discards);
void writer_put(writer *w, const parlor_record *r);
void writer_publish(writer *w, const parlor_place *p);
void writer_withdraw(writer *w, const char *code);

bool writer_owes_places(const writer *w);

/* Calls back later, once all that it has been given so far is stored. */
void writer_await(writer *w, awaiter a);

/* Blocks until its records and closed logs are stored. `first` is called on the loop beforehand,
 * unless it is NULL. On the loop's own thread, this does nothing. */
void writer_flush(writer *w, void (*first)(void *user), void *user);

#endif
