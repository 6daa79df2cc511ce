/* A thread with a store of its own, which does tasks in turn. It starts with the first. */
#ifndef PROGRESS_WORKER_H
#define PROGRESS_WORKER_H

#include "games.h"
#include "kit/io/mailbox.h"

#include <sys/queue.h>

typedef struct task task;
struct task {
    void (*work)(task *t, store *s); /* on the worker's thread */
    void (*done)(void *t);           /* then on the loop; it frees the task */
    void *user;
    int64_t date;

    parlor_request *request;
    learner who;
    char game[32];
    char words[PARLOR_MAX_COMMAND + 1];
    json_t *reply;
    STAILQ_ENTRY(task) next;
};

/* Start one with its first three fields. */
typedef struct worker {
    store store;
    mailbox *mail;
    bool is_humble; /* it gives way to all other work of the machine */

    bool has_started, is_stopping;
    uv_thread_t thread;
    uv_mutex_t lock;
    uv_cond_t changed;
    STAILQ_HEAD(, task) tasks;
    void (*stopped)(void *user);
    void *user;
} worker;

void worker_give(worker *w, task *t);

/* What it has been given is still done, so cancel that first. Returns false if it never started;
 * else `stopped` is called on the loop, after which it must be freed. */
bool worker_stop(worker *w, void (*stopped)(void *user), void *user);
void worker_free(worker *w);

#endif
