#include "worker.h"

#include "kit/io/threads.h"

#include <sys/resource.h>
#include <unistd.h>

/* Any lower, and on a busy machine it would be slow even to stop. */
enum { HUMBLE_NICENESS = 10 };

static task *take(worker *w) {
    uv_mutex_lock(&w->lock);
    while (STAILQ_EMPTY(&w->tasks) && !w->is_stopping)
        uv_cond_wait(&w->changed, &w->lock);
    task *t = STAILQ_FIRST(&w->tasks);
    if (t)
        STAILQ_REMOVE_HEAD(&w->tasks, next);
    uv_mutex_unlock(&w->lock);
    return t;
}

static void run(void *user) {
    worker *w = user;
    if (w->is_humble)
        setpriority(PRIO_PROCESS, (id_t)gettid(), HUMBLE_NICENESS);
    for (task *t; (t = take(w));) {
        w->store.date = t->date;
        t->work(t, &w->store);
        mailbox_call(w->mail, t->done, t);
    }
    mailbox_call(w->mail, w->stopped, w->user);
}

void worker_give(worker *w, task *t) {
    if (!w->has_started) {
        w->has_started = true;
        STAILQ_INIT(&w->tasks);
        uv_mutex_init(&w->lock);
        uv_cond_init(&w->changed);
        thread_start(&w->thread, run, w);
    }
    uv_mutex_lock(&w->lock);
    STAILQ_INSERT_TAIL(&w->tasks, t, next);
    uv_cond_signal(&w->changed);
    uv_mutex_unlock(&w->lock);
}

bool worker_stop(worker *w, void (*stopped)(void *user), void *user) {
    if (!w->has_started)
        return false;
    uv_mutex_lock(&w->lock);
    w->is_stopping = true;
    w->stopped = stopped;
    w->user = user;
    uv_cond_signal(&w->changed);
    uv_mutex_unlock(&w->lock);
    return true;
}

void worker_free(worker *w) {
    if (!w->has_started)
        return;
    uv_thread_join(&w->thread);
    uv_cond_destroy(&w->changed);
    uv_mutex_destroy(&w->lock);
}
