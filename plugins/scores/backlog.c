#include "backlog.h"

#include "kit/disk/files.h"
#include "kit/io/threads.h"
#include "notes.h"
#include "rows.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    LAZY_MS = 500, /* for a move that its log has anyway */
    RETRY_MS = 500,
    LOOK_MS = 1000,          /* between a host's looks at its folder */
    LONGEST_LOCK_MS = 10000, /* before it is reported */
    TRIES_AT_EXIT = 20,      /* each waits for a lock briefly */
    MOST_WAITING = 20000,
};

typedef struct awaiter {
    parlor_secured *done;
    void *user;
} awaiter;

static bool scan_would_find(const parlor_record *record) {
    return record->log && !record->shares_log;
}

static void make_due(backlog *b, uint64_t due) {
    if (due >= b->due)
        return;
    b->due = due;
    uv_cond_signal(&b->changed);
}

void backlog_put(backlog *b, const parlor_record *record) {
    uv_mutex_lock(&b->lock);
    if (!batch_put(&b->waiting, record, MOST_WAITING)) {
        b->dropped_some = true;
        uv_mutex_unlock(&b->lock);
        if (!scan_would_find(record))
            mailbox_fail(b->db->mail, "too many results wait to be stored; later ones are lost");
        return;
    }
    bool pressing = *record->result || !record->at_table || !scan_would_find(record);
    if (b->status == 0)
        make_due(b, pressing ? b->written_at + b->shortest_rest : thread_now() + LAZY_MS);
    uv_mutex_unlock(&b->lock);
}

void backlog_secure(backlog *b, parlor_secured *done, void *user) {
    uv_mutex_lock(&b->lock);
    b->awaiters = mem_grow(b->awaiters, &b->awaiter_capacity, b->awaiter_count, sizeof(awaiter));
    b->awaiters[b->awaiter_count++] = (awaiter){done, user};
    uv_cond_signal(&b->changed);
    uv_mutex_unlock(&b->lock);
}

static void put_all(connection *c, void *user) {
    const batch *taken = user;
    const pending *e;
    TAILQ_FOREACH (e, &taken->in_order, in_order)
        rows_put_live(c, &e->record);
}

/* Returns false if something is in neither a log nor a note. */
static bool write_notes(const backlog *b, batch *taken) {
    bool all = true;
    pending *e;
    TAILQ_FOREACH (e, &taken->in_order, in_order)
        if (!scan_would_find(&e->record) && !e->is_noted)
            all &= e->is_noted = b->notes && notes_add(b->notes, &e->record);
    return all;
}

/* A lock is nothing to report while it is brief and nothing can be lost by it. Returns the trouble,
 * or NULL for such a lock. */
static const char *weather_failure(backlog *b, batch *taken, int status,
                                   const parlor_error *error) {
    bool safe = write_notes(b, taken);
    if (status != PARLOR_EFULL)
        b->locked_since = 0;
    else if (!b->locked_since)
        b->locked_since = thread_now();
    if (safe && b->locked_since && thread_now() - b->locked_since < LONGEST_LOCK_MS)
        return NULL;
    mailbox_fail(b->db->mail, error->message);
    return b->locked_since ? "locked" : trouble_in(error);
}

static void write_waiting(backlog *b) {
    uv_mutex_lock(&b->lock);
    batch taken;
    batch_take(&b->waiting, &taken);
    b->due = THREAD_NEVER;
    bool was_failing = b->status < 0, dropped_some = b->dropped_some;
    uv_mutex_unlock(&b->lock);
    if (!taken.count)
        return;

    parlor_error error = {""};
    int status = database_transact(b->db, TO_KEEP, put_all, &taken, &error);
    const char *trouble = status < 0 ? weather_failure(b, &taken, status, &error) : NULL;

    uv_mutex_lock(&b->lock);
    b->status = status;
    b->error = error;
    b->trouble = trouble;
    b->written_at = thread_now();
    if (status < 0) {
        batch_put_back(&b->waiting, &taken);
        b->due = THREAD_NEVER;
        make_due(b, b->written_at + RETRY_MS);
    } else {
        b->dropped_some &= !dropped_some;
        if (was_failing && b->waiting.count) /* these came meanwhile, and set no time */
            make_due(b, b->written_at + b->shortest_rest);
    }
    uv_mutex_unlock(&b->lock);
    if (status < 0)
        return;
    batch_free(&taken);
    b->locked_since = 0;
    if (was_failing && b->notes)
        unlink(b->notes);
    b->written(b->user, dropped_some);
}

/* Only a write changes `status`, so it holds still while `writing` is held. */
bool backlog_flush(backlog *b, parlor_error *error) {
    uv_mutex_lock(&b->writing);
    if (b->status == 0 || thread_now() >= b->written_at + RETRY_MS)
        write_waiting(b);
    bool flushed = b->status == 0;
    if (!flushed)
        *error = b->error;
    uv_mutex_unlock(&b->writing);
    return flushed;
}

void backlog_note_use(backlog *b) {
    uv_mutex_lock(&b->lock);
    if (b->rest_due == THREAD_NEVER) {
        b->rest_due = 0;
        uv_cond_signal(&b->changed);
    }
    uv_mutex_unlock(&b->lock);
}

/* Called and left with the lock held, as is the next. */
static void write_and_tell(backlog *b, int tries) {
    awaiter *awaiters = b->awaiters;
    size_t count = b->awaiter_count;
    b->awaiters = NULL;
    b->awaiter_count = b->awaiter_capacity = 0;
    uv_mutex_unlock(&b->lock);
    uv_mutex_lock(&b->writing);
    do
        write_waiting(b);
    while (--tries && b->status == PARLOR_EFULL);
    uv_mutex_unlock(&b->writing);
    for (size_t i = 0; i < count; i++)
        mailbox_call(b->db->mail, awaiters[i].done, awaiters[i].user);
    free(awaiters);
    uv_mutex_lock(&b->lock);
    b->rest_due = 0;
}

static void rest(backlog *b) {
    b->rest_due = THREAD_NEVER;
    uv_mutex_unlock(&b->lock);
    uint64_t again = database_rest(b->db);
    uv_mutex_lock(&b->lock);
    b->rest_due = MIN(b->rest_due, again);
}

static void look_at_folder(backlog *b) {
    uv_mutex_unlock(&b->lock);
    const char *trouble = trouble_with_folder(b->db->folder);
    uv_mutex_lock(&b->lock);
    b->folder_trouble = trouble;
    b->look_due = thread_now() + LOOK_MS;
}

static void keep_writing(void *user) {
    backlog *b = user;
    uv_mutex_lock(&b->lock);
    while (!b->stopping)
        if (thread_now() >= b->look_due)
            look_at_folder(b);
        else if (b->awaiter_count || thread_now() >= b->due)
            write_and_tell(b, 1);
        else if (!b->waiting.count && thread_now() >= b->rest_due)
            rest(b);
        else
            thread_wait_until(&b->changed, &b->lock,
                              MIN(b->look_due, b->waiting.count ? b->due : b->rest_due));
    write_and_tell(b, TRIES_AT_EXIT);
    uv_mutex_unlock(&b->lock);
    mailbox_call(b->db->mail, b->stopped, b->user);
}

static const char *latest_trouble(parlor_health *self) {
    backlog *b = CONTAINER_OF(self, backlog, health);
    uv_mutex_lock(&b->lock);
    const char *trouble = b->trouble ? b->trouble : b->folder_trouble;
    uv_mutex_unlock(&b->lock);
    return trouble;
}

void backlog_start(backlog *b) {
    b->health.trouble = latest_trouble;
    b->notes = b->db->folder && !b->db->is_private ? notes_path(b->db->folder) : NULL;
    b->due = b->rest_due = THREAD_NEVER;
    b->look_due = b->db->mail->host->serving && !b->db->is_private ? 0 : THREAD_NEVER;
    batch_init(&b->waiting);
    uv_mutex_init(&b->writing);
    uv_mutex_init(&b->lock);
    uv_cond_init(&b->changed);
    thread_start(&b->thread, keep_writing, b);
}

void backlog_stop(backlog *b) {
    uv_mutex_lock(&b->lock);
    b->stopping = true;
    uv_cond_signal(&b->changed);
    uv_mutex_unlock(&b->lock);
}

void backlog_free(backlog *b) {
    uv_thread_join(&b->thread);
    batch_free(&b->waiting);
    uv_cond_destroy(&b->changed);
    uv_mutex_destroy(&b->lock);
    uv_mutex_destroy(&b->writing);
    free(b->notes);
}
