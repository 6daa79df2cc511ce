#include "writer.h"

#include "kit/disk/files.h"
#include "kit/io/threads.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_UNWRITTEN = 64 << 20, RETRY_MS = 1000, LOOK_MS = 1000, STALL_MS = 10000 };

static void enqueue(parlor_log *log, struct log_list *queue) {
    if (log->queue == queue)
        return;
    if (log->queue)
        TAILQ_REMOVE(log->queue, log, in_queue);
    log->queue = queue;
    if (queue)
        TAILQ_INSERT_TAIL(queue, log, in_queue);
}

static void report(writer *w, const char *cause) {
    char *text = str_format("%s; the game goes on", cause);
    mailbox_fail(w->mail, text);
    free(text);
}

static void set_retried(writer *w, parlor_log *log, bool is_retried) {
    w->retried = w->retried + is_retried - log->is_retried;
    log->is_retried = is_retried;
}

/* Called and left with the lock held, as are the next three. */
static void release(writer *w, parlor_log *log) {
    set_retried(w, log, false);
    w->unwritten -= log->writing.length + log->waiting.length;
    enqueue(log, NULL);
    uv_mutex_unlock(&w->lock);
    disk_release(&w->disk, &log->file);
    uv_mutex_lock(&w->lock);
    TAILQ_REMOVE(&w->all, log, in_all);
    uv_cond_broadcast(&w->released);
    buffer_free(&log->writing);
    buffer_free(&log->waiting);
    free(log->name);
    free(log);
}

static void note_failure(writer *w, parlor_log *log, const parlor_error *cause) {
    if (!log->is_failing)
        report(w, cause->message);
    w->trouble = trouble_in(cause);
    log->is_failing = true;
    log->is_given_up |= log->file.is_gone;
    if (TAILQ_EMPTY(&w->stuck))
        w->retry_at = thread_now() + RETRY_MS;
    if (!log->queue && !log->file.is_gone)
        enqueue(log, &w->stuck);
    uv_cond_broadcast(&w->released);
}

static void write_out(writer *w, parlor_log *log) {
    enqueue(log, NULL);
    buffer_append(&log->writing, buffer_text(&log->waiting), log->waiting.length);
    buffer_clear(&log->waiting);
    parlor_secured *secured = log->secured;
    void *user = log->user;
    log->secured = NULL;
    memcpy(log->file.game, log->game, sizeof log->game);
    bool is_last = w->stopped != NULL;
    size_t before = log->writing.length;
    bool has_work = before || (log->is_added_to && log->file.may_be_torn);

    uv_mutex_unlock(&w->lock);
    parlor_error error;
    int status =
        has_work ? disk_write(&w->disk, &log->file, &log->writing, secured || is_last, &error) : 0;
    if (status == 0 && !secured && !is_last && thread_now() >= w->prepare_at) {
        disk_prepare(&w->disk);
        w->prepare_at = thread_now() + RETRY_MS;
    }
    uv_mutex_lock(&w->lock);

    w->unwritten -= before - log->writing.length;
    if (status < 0)
        note_failure(w, log, &error);
    else
        log->is_failing = false;
    set_retried(w, log, status < 0 && !log->file.is_gone);
    if (secured)
        mailbox_call(w->mail, secured, user);
    if (is_last || (log->is_closing && !log->queue))
        release(w, log);
}

static void look_at_folder(writer *w) {
    uv_mutex_unlock(&w->lock);
    const char *trouble = trouble_with_folder(w->disk.folder);
    uv_mutex_lock(&w->lock);
    w->folder_trouble = trouble;
    w->look_due = thread_now() + LOOK_MS;
}

static void keep_writing(void *user) {
    writer *w = user;
    disk_prepare(&w->disk);
    uv_mutex_lock(&w->lock);
    while (!w->stopped || !TAILQ_EMPTY(&w->all)) {
        if (thread_now() >= w->retry_at)
            while (!TAILQ_EMPTY(&w->stuck))
                enqueue(TAILQ_FIRST(&w->stuck), &w->due);
        parlor_log *next = TAILQ_FIRST(w->stopped ? &w->all : &w->due);
        if (thread_now() >= w->look_due)
            look_at_folder(w);
        else if (next)
            write_out(w, next);
        else
            thread_wait_until(&w->fallen_due, &w->lock,
                              TAILQ_EMPTY(&w->stuck) ? w->look_due : MIN(w->look_due, w->retry_at));
    }
    uv_mutex_unlock(&w->lock);
    disk_close(&w->disk);
    mailbox_call(w->mail, w->stopped, w->user);
}

void writer_start(writer *w, const parlor_host *host, mailbox *mail) {
    *w = (writer){.mail = mail, .look_due = host->serving ? thread_now() : THREAD_NEVER};
    disk_open(&w->disk, host, mail);
    TAILQ_INIT(&w->all);
    TAILQ_INIT(&w->due);
    TAILQ_INIT(&w->stuck);
    uv_mutex_init(&w->lock);
    uv_cond_init(&w->fallen_due);
    uv_cond_init(&w->released);
    thread_start(&w->thread, keep_writing, w);
}

static parlor_log *enlist(writer *w, char *name, char *path) {
    parlor_log *log = mem_alloc(1, sizeof *log);
    *log = (parlor_log){.writer = w, .name = name, .file = {.path = path, .fd = -1}};
    TAILQ_INSERT_TAIL(&w->all, log, in_all);
    return log;
}

parlor_log *writer_begin(writer *w, char *name, char *path) {
    uv_mutex_lock(&w->lock);
    parlor_log *log = enlist(w, name, path);
    uv_mutex_unlock(&w->lock);
    return log;
}

/* By its name, or by the id of its game. */
static const parlor_log *log_named(const writer *w, const char *name) {
    const parlor_log *log;
    TAILQ_FOREACH (log, &w->all, in_all)
        if (str_equal(log->name, name) || str_equal(log->game, name))
            break;
    return log;
}

static int await_release(writer *w, const char *name, parlor_error *error) {
    for (const parlor_log *open; (open = log_named(w, name));) {
        if (!open->is_closing) {
            set_error(error, "the log %s is in use", name);
            return PARLOR_EFULL;
        }
        if (open->is_failing)
            return FAIL(error, "the last moves of %s are still waiting to be written", name);
        uv_cond_wait(&w->released, &w->lock);
    }
    return 0;
}

int writer_reopen(writer *w, char *name, char *path, bool create, parlor_log **opened,
                  parlor_error *error) {
    uv_mutex_lock(&w->lock);
    int status = await_release(w, name, error);
    parlor_log *log = enlist(w, name, path);
    uv_mutex_unlock(&w->lock);
    if (status == 0)
        status = disk_claim(&w->disk, &log->file, create, error);
    *opened = status == 0 ? log : NULL;
    if (status < 0) {
        uv_mutex_lock(&w->lock);
        release(w, log);
        uv_mutex_unlock(&w->lock);
    }
    return status;
}

void writer_assign(parlor_log *log, const char *id) {
    uv_mutex_lock(&log->writer->lock);
    PRINT(log->game, "%s", id);
    uv_mutex_unlock(&log->writer->lock);
}

int writer_claim(parlor_log *log, const char *id, parlor_error *error) {
    writer *w = log->writer;
    uv_mutex_lock(&w->lock);
    int status = await_release(w, id, error);
    if (status == 0)
        PRINT(log->game, "%s", id);
    uv_mutex_unlock(&w->lock);
    PRINT(log->file.game, "%s", status == 0 ? id : "");
    if (status == 0 && disk_claim_game(&w->disk, &log->file))
        return 0;
    set_error(error, "another Parlor is playing game %s", id);
    return PARLOR_EFULL;
}

void writer_append(parlor_log *log, const char *lines) {
    writer *w = log->writer;
    uv_mutex_lock(&w->lock);
    if (!log->is_given_up && w->unwritten > MOST_UNWRITTEN) {
        log->is_given_up = true;
        report(w, "64 MiB of logs could not be written, so later ones are cut short");
    }
    log->is_added_to = true;
    if (!log->is_given_up) {
        buffer_add(&log->waiting, lines);
        w->unwritten += strlen(lines);
        if (!log->queue)
            enqueue(log, &w->due);
    }
    uv_mutex_unlock(&w->lock);
}

/* A pipe keeps nothing, and its reader may be slow, so there is nothing to wait for. */
void writer_secure(parlor_log *log, parlor_secured *done, void *user) {
    writer *w = log->writer;
    if (!log->name) {
        mailbox_call(w->mail, done, user);
        return;
    }
    uv_mutex_lock(&w->lock);
    log->secured = done;
    log->user = user;
    enqueue(log, &w->due);
    uv_cond_signal(&w->fallen_due);
    uv_mutex_unlock(&w->lock);
}

void writer_close(parlor_log *log) {
    writer *w = log->writer;
    if (log->is_lasting)
        return;
    uv_mutex_lock(&w->lock);
    log->is_closing = true;
    enqueue(log, &w->due);
    uv_cond_signal(&w->fallen_due);
    uv_mutex_unlock(&w->lock);
}

/* A thread that is long overdue for its look hangs in the disk. */
const char *writer_trouble(writer *w) {
    uv_mutex_lock(&w->lock);
    uint64_t now = thread_now();
    const char *trouble = w->retried ? w->trouble : w->folder_trouble;
    if (!trouble && now > w->look_due && now - w->look_due > STALL_MS)
        trouble = "stalled";
    uv_mutex_unlock(&w->lock);
    return trouble;
}

void writer_flush(writer *w) {
    uv_mutex_lock(&w->lock);
    bool any = !TAILQ_EMPTY(&w->due);
    uv_mutex_unlock(&w->lock);
    if (any)
        uv_cond_signal(&w->fallen_due);
}

void writer_stop(writer *w, void (*stopped)(void *user), void *user) {
    uv_mutex_lock(&w->lock);
    w->stopped = stopped;
    w->user = user;
    uv_cond_signal(&w->fallen_due);
    uv_mutex_unlock(&w->lock);
}

void writer_free(writer *w) {
    uv_thread_join(&w->thread);
    uv_cond_destroy(&w->fallen_due);
    uv_cond_destroy(&w->released);
    uv_mutex_destroy(&w->lock);
}
