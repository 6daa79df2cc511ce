#include "batch.h"

#include "kit/base/common.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static int by_id(const void *a, const void *b) {
    return strcmp(((const parlor_record *)a)->id, ((const parlor_record *)b)->id);
}

static void pending_free(void *doomed) {
    pending *e = doomed;
    free((char *)e->record.log);
    free(e);
}

static void keep_pending(void *kept) {
}

static pending *find(const batch *b, const parlor_record *record) {
    void *const *node = tfind(record, &b->by_id, by_id);
    return node ? *node : NULL;
}

static void add_to_index(batch *b, pending *e) {
    if (!tsearch(e, &b->by_id, by_id))
        abort();
    b->count++;
}

void batch_init(batch *b) {
    *b = (batch){0};
    TAILQ_INIT(&b->in_order);
}

void batch_free(batch *b) {
    tdestroy(b->by_id, pending_free);
}

bool batch_put(batch *b, const parlor_record *record, size_t most) {
    pending *e = find(b, record);
    bool is_new = !e;
    if (is_new && b->count >= most)
        return false;
    if (is_new)
        e = mem_alloc(1, sizeof *e);
    else
        TAILQ_REMOVE(&b->in_order, e, in_order);
    const char *log = e->record.log;
    if (!str_equal(log, record->log)) {
        free((char *)log);
        log = record->log ? str_copy(record->log) : NULL;
    }
    *e = (pending){.record = *record};
    e->record.log = log;
    TAILQ_INSERT_TAIL(&b->in_order, e, in_order);
    if (is_new)
        add_to_index(b, e);
    return true;
}

void batch_take(batch *b, batch *taken) {
    *taken = (batch){TAILQ_HEAD_INITIALIZER(taken->in_order), b->by_id, b->count};
    TAILQ_CONCAT(&taken->in_order, &b->in_order, in_order);
    batch_init(b);
}

void batch_put_back(batch *b, batch *taken) {
    tdestroy(taken->by_id, keep_pending);
    pending *first = TAILQ_FIRST(&b->in_order);
    for (pending *e = TAILQ_FIRST(&taken->in_order), *next; e; e = next) {
        next = TAILQ_NEXT(e, in_order);
        if (find(b, &e->record)) {
            pending_free(e);
            continue;
        }
        add_to_index(b, e);
        if (first)
            TAILQ_INSERT_BEFORE(first, e, in_order);
        else
            TAILQ_INSERT_TAIL(&b->in_order, e, in_order);
    }
}
