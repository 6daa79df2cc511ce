#include "scan/scanner.h"

#include "kit/disk/logs.h"
#include "kit/io/threads.h"
#include "notes.h"
#include "scan/retention.h"

enum {
    SOON_MS = 1000,
    FIRST_RETRY_MS = 1000,
    SHARE_FOR_UPKEEP = 20, /* it rests this many times as long as pruning or a failed scan took */
    SHORTEST_PRUNING_REST_MS = 200,
};

static int scan(const scanner *s, parlor_error *error) {
    const indexer *x = &s->indexer;
    if (!x->db->folder)
        return 0;
    int status = notes_take_in(x->db, error);
    if (status == 0)
        status = folder_index(x, s->serving ? HOSTED_LOGS : LOCAL_LOGS, error);
    if (status == 0)
        status = folder_index(x, s->serving ? LOCAL_LOGS : HOSTED_LOGS, error);
    return status < 0 ? status : folder_check_outside(x, error);
}

/* Called and left with the lock held, as is the next. */
static void scan_once(scanner *s) {
    uint64_t number = s->asked, began = thread_now();
    uv_mutex_unlock(&s->lock);
    parlor_error error;
    int status = PARLOR_EFULL;
    for (int i = 0; i < TRIES_WHILE_LOCKED && status == PARLOR_EFULL && !s->stopping; i++)
        status = scan(s, &error);
    s->used(s->user);
    uv_mutex_lock(&s->lock);
    s->finished = number;
    s->status = status;
    s->retry_at = THREAD_NEVER;
    if (status < 0 && !s->stopping) {
        s->error = error;
        uint64_t took = status == PARLOR_EFULL ? 0 : thread_now() - began;
        s->retry_at = thread_now() + MAX(took * SHARE_FOR_UPKEEP, FIRST_RETRY_MS);
    }
    s->wants_pruning = true;
    uv_cond_broadcast(&s->changed);
}

static void prune(scanner *s) {
    uint64_t began = thread_now();
    s->wants_pruning = false;
    uv_mutex_unlock(&s->lock);
    parlor_error unused; /* the backlog meets the same cause, and tells it */
    int status = retention_enforce(s->indexer.db, s->budget, &unused);
    s->used(s->user);
    uv_mutex_lock(&s->lock);
    s->wants_pruning |= status < 0;
    s->pruning_at =
        thread_now() + MAX((thread_now() - began) * SHARE_FOR_UPKEEP, SHORTEST_PRUNING_REST_MS);
}

static void keep_scanning(void *user) {
    scanner *s = user;
    parlor_error error = {""};
    int status = s->indexer.db->folder
                     ? folder_glance(&s->indexer, s->serving ? HOSTED_LOGS : LOCAL_LOGS, &error)
                     : 0;
    uv_mutex_lock(&s->lock);
    s->has_glanced = true;
    s->status = status;
    s->error = error;
    uv_cond_broadcast(&s->changed);
    while (!s->stopping) {
        uint64_t pruning_at = s->budget && s->wants_pruning ? s->pruning_at : THREAD_NEVER;
        if (s->finished < s->asked || thread_now() >= s->retry_at)
            scan_once(s);
        else if (thread_now() >= pruning_at)
            prune(s);
        else
            thread_wait_until(&s->changed, &s->lock, MIN(s->retry_at, pruning_at));
    }
    uv_mutex_unlock(&s->lock);
    mailbox_call(s->indexer.db->mail, s->stopped, s->user);
}

void scanner_start(scanner *s) {
    s->indexer.cancelled = &s->stopping;
    s->asked = 1;
    s->asked_at = thread_now();
    s->retry_at = THREAD_NEVER;
    uv_mutex_init(&s->lock);
    uv_cond_init(&s->changed);
    thread_start(&s->thread, keep_scanning, s);
}

static void ask_for_scan(scanner *s) {
    s->asked++;
    s->asked_at = thread_now();
    uv_cond_broadcast(&s->changed);
}

void scanner_scan_again(scanner *s) {
    uv_mutex_lock(&s->lock);
    ask_for_scan(s);
    uv_mutex_unlock(&s->lock);
}

void scanner_prune_again(scanner *s) {
    uv_mutex_lock(&s->lock);
    if (s->budget && !s->wants_pruning)
        uv_cond_broadcast(&s->changed);
    s->wants_pruning = true;
    uv_mutex_unlock(&s->lock);
}

/* The person at this machine may have copied or deleted logs a moment ago. A host's guests cannot
 * have, and must not be able to keep it scanning. */
int scanner_await(scanner *s, parlor_patience patience, parlor_error *error) {
    uv_mutex_lock(&s->lock);
    if (patience == PARLOR_SOON && !s->serving && s->finished == s->asked)
        ask_for_scan(s);
    uint64_t until = patience == PARLOR_IN_FULL ? THREAD_NEVER
                     : patience == PARLOR_SOON  ? s->asked_at + SOON_MS
                                                : 0;
    while (!s->has_glanced || (s->finished < s->asked && thread_now() < until))
        thread_wait_until(&s->changed, &s->lock, s->has_glanced ? until : THREAD_NEVER);
    int status = s->status < 0 ? PARLOR_BEHIND : s->finished < s->asked ? PARLOR_INCOMPLETE : 0;
    if (s->status < 0)
        *error = s->error;
    uv_mutex_unlock(&s->lock);
    return status;
}

void scanner_stop(scanner *s) {
    uv_mutex_lock(&s->lock);
    s->stopping = true;
    uv_cond_broadcast(&s->changed);
    uv_mutex_unlock(&s->lock);
}

void scanner_free(scanner *s) {
    uv_thread_join(&s->thread);
    uv_cond_destroy(&s->changed);
    uv_mutex_destroy(&s->lock);
}
