/* The latest record of each game, in memory and in the order of their changes. */
#ifndef SCORES_BATCH_H
#define SCORES_BATCH_H

#include <parlor/storage.h>
#include <sys/queue.h>

typedef struct pending {
    parlor_record record; /* first, so that it is its own key; `log` is ours */
    bool is_noted;        /* as notes.h describes */
    TAILQ_ENTRY(pending) in_order;
} pending;

typedef struct batch {
    TAILQ_HEAD(, pending) in_order;
    void *by_id; /* a tree for tsearch */
    size_t count;
} batch;

void batch_init(batch *b);
void batch_free(batch *b);

/* Copies the record, in place of any earlier one of its game. Returns false if there is none, and
 * the batch has `most` already. */
bool batch_put(batch *b, const parlor_record *record, size_t most);

/* Moves them all to `taken`, which it initialises. */
void batch_take(batch *b, batch *taken);

/* Moves them back, to the front. Those that have been put again since are out of date, and go. */
void batch_put_back(batch *b, batch *taken);

#endif
