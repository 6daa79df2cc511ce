#include "host/loop/jobs.h"

#include <stdlib.h>

void jobs_open(jobs *all, uv_loop_t *loop, size_t thinking_threads, void (*after_each)(void *user),
               void *user) {
    *all = (jobs){.loop = loop, .after_each = after_each, .user = user};
    for (lane *l = all->lanes; l < all->lanes + LANE_COUNT; l++) {
        *l = (lane){.all = all, .free_threads = 1};
        TAILQ_INIT(&l->urgent);
        TAILQ_INIT(&l->waiting);
        TAILQ_INIT(&l->running);
    }
    all->lanes[LANE_THINKING].free_threads = thinking_threads;
}

static void start_waiting(lane *l);

static void do_work(uv_work_t *request) {
    job *j = request->data;
    j->unfinished = false;
    if (!atomic_load(&j->cancelled))
        j->work(j);
}

static void after_work(uv_work_t *request, int status) {
    job *j = request->data;
    lane *l = j->in;
    TAILQ_REMOVE(&l->running, j, in_list);
    l->free_threads++;
    if (j->unfinished) {
        TAILQ_INSERT_TAIL(&l->waiting, j, in_list);
    } else {
        l->count--;
        j->done(j);
        free(j);
        l->all->after_each(l->all->user);
    }
    start_waiting(l);
}

static void start_waiting(lane *l) {
    while (l->free_threads) {
        struct job_list *from = TAILQ_EMPTY(&l->urgent) ? &l->waiting : &l->urgent;
        job *j = TAILQ_FIRST(from);
        if (!j)
            return;
        TAILQ_REMOVE(from, j, in_list);
        TAILQ_INSERT_TAIL(&l->running, j, in_list);
        l->free_threads--;
        uv_queue_work(l->all->loop, &j->request, do_work, after_work);
    }
}

void job_start(jobs *all, job *j) {
    lane *l = j->in = &all->lanes[j->lane];
    struct job_list *queue = j->urgent ? &l->urgent : &l->waiting;
    j->request.data = j;
    atomic_init(&j->cancelled, all->cancelling);
    TAILQ_INSERT_TAIL(queue, j, in_list);
    l->count++;
    start_waiting(l);
}

void job_cancel(job *j) {
    atomic_store(&j->cancelled, true);
}

static void cancel_list(struct job_list *list) {
    job *j;
    TAILQ_FOREACH (j, list, in_list)
        job_cancel(j);
}

void jobs_cancel(jobs *all) {
    all->cancelling = true;
    for (lane *l = all->lanes; l < all->lanes + LANE_COUNT; l++) {
        cancel_list(&l->urgent);
        cancel_list(&l->waiting);
        cancel_list(&l->running);
    }
}
