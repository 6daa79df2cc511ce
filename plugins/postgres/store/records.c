#include "store/records.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { SHORTEST_WAIT_MS = 1000, LOOK_MS = 100, MOST_AT_A_LOOK = 4, MOST_FOR_A_QUESTION = 32 };

typedef struct kept_record {
    parlor_record record; /* first, so that its id is the key */
    bool is_unwritten;
    uint64_t since;
    TAILQ_ENTRY(kept_record) in_unwritten;
} kept_record;

static int by_id(const void *a, const void *b) {
    return strcmp(a, b);
}

static void write_now(records *all, kept_record *k) {
    if (k->is_unwritten)
        TAILQ_REMOVE(&all->unwritten, k, in_unwritten);
    all->unwritten_count -= k->is_unwritten;
    k->is_unwritten = false;
    writer_put(all->writer, &k->record);
}

static void write_oldest(uv_timer_t *timer) {
    records *all = timer->data;
    uint64_t now = uv_now(timer->loop);
    kept_record *k;
    for (int i = 0; (k = TAILQ_FIRST(&all->unwritten)) && i < MOST_AT_A_LOOK &&
                    now >= k->since + SHORTEST_WAIT_MS;
         i++)
        write_now(all, k);
    if (k)
        uv_timer_start(timer, write_oldest, MAX(k->since + SHORTEST_WAIT_MS, now + LOOK_MS) - now,
                       0);
}

static void write_later(records *all, kept_record *k) {
    if (k->is_unwritten)
        return;
    k->is_unwritten = true;
    all->unwritten_count++;
    k->since = uv_now(all->timer.loop);
    TAILQ_INSERT_TAIL(&all->unwritten, k, in_unwritten);
    if (!uv_is_active((uv_handle_t *)&all->timer))
        uv_timer_start(&all->timer, write_oldest, SHORTEST_WAIT_MS, 0);
}

/* Whether anything but the course of the game has changed. In a slow game, each turn counts. */
static bool is_news(const parlor_record *was, const parlor_record *is) {
    for (int seat = 0; seat < is->seats; seat++)
        if (!str_equal(was->players[seat], is->players[seat]) ||
            !str_equal(was->token_hashes[seat], is->token_hashes[seat]))
            return true;
    return !str_equal(was->result, is->result) || was->practice != is->practice ||
           was->begun != is->begun || was->asleep != is->asleep ||
           (is->terms.days && was->seq != is->seq);
}

static void drop(records *all, kept_record *k) {
    tdelete(k, &all->by_id, by_id);
    free(k);
}

void records_put(records *all, const parlor_record *r) {
    if (!all->writer->wire)
        return;
    void **node = tfind(r, &all->by_id, by_id);
    kept_record *k = node ? *node : mem_alloc(1, sizeof *k);
    bool is_urgent = !node || is_news(&k->record, r), has_moved = k->record.seq != r->seq;
    k->record = *r;
    k->record.log = r->log ? k->record.id : NULL;
    if (!node && !tsearch(k, &all->by_id, by_id))
        abort();
    if (is_urgent || (!r->at_table && (has_moved || k->is_unwritten)))
        write_now(all, k);
    else if (has_moved)
        write_later(all, k);
    if (!r->at_table)
        drop(all, k);
}

static void write_all(void *user) {
    records *all = user;
    for (kept_record *k; (k = TAILQ_FIRST(&all->unwritten));)
        write_now(all, k);
}

void records_flush(records *all) {
    size_t count = atomic_load(&all->unwritten_count);
    writer_flush(all->writer, count && count <= MOST_FOR_A_QUESTION ? write_all : NULL, all);
}

void records_forget(records *all) {
    all->unwritten_count = 0;
    tdestroy(all->by_id, free);
    all->by_id = NULL;
    TAILQ_INIT(&all->unwritten);
}

void records_open(records *all, handles *group, writer *w) {
    *all = (records){.writer = w};
    TAILQ_INIT(&all->unwritten);
    handles_timer(group, &all->timer, all);
}
