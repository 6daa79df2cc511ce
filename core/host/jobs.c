#include "host/jobs.h"

#include <stdlib.h>

/* Two of libuv's four pool threads at most, and a host keeps a core for its loop. */
static size_t most_running(const core *c) {
    return c->serving && uv_available_parallelism() <= 2 ? 1 : 2;
}

static void start_waiting(core *c);

static void do_work(uv_work_t *request) {
    job *j = request->data;
    if (!atomic_load(&j->cancelled))
        j->work(j);
}

static void after_work(uv_work_t *request, int status) {
    job *j = request->data;
    core *c = j->core;
    TAILQ_REMOVE(&c->running_jobs, j, in_list);
    c->running_job_count--;
    j->done(j);
    free(j);
    start_waiting(c);
}

static void start_waiting(core *c) {
    size_t most = most_running(c);
    for (job *j; c->running_job_count < most && (j = TAILQ_FIRST(&c->waiting_jobs));) {
        TAILQ_REMOVE(&c->waiting_jobs, j, in_list);
        TAILQ_INSERT_TAIL(&c->running_jobs, j, in_list);
        c->running_job_count++;
        uv_queue_work(&c->loop, &j->request, do_work, after_work);
    }
}

void job_start(core *c, job *j) {
    j->core = c;
    j->request.data = j;
    atomic_init(&j->cancelled, c->phase > DRAINING);
    TAILQ_INSERT_TAIL(&c->waiting_jobs, j, in_list);
    start_waiting(c);
}

void job_cancel(job *j) {
    atomic_store(&j->cancelled, true);
}

void jobs_cancel(core *c) {
    job *j;
    TAILQ_FOREACH (j, &c->waiting_jobs, in_list)
        job_cancel(j);
    TAILQ_FOREACH (j, &c->running_jobs, in_list)
        job_cancel(j);
}

static void think(job *j) {
    thought *t = (thought *)j;
    parlor_question q = question_about(&t->match, &j->cancelled);
    t->status = computer_rank(t->computer, &q, &t->ranking, &t->error);
}

thought *thought_start(core *c, computer *player, const match *m, void (*done)(job *j),
                       void *user) {
    thought *t = mem_alloc(1, sizeof *t);
    t->job.work = think;
    t->job.done = done;
    t->computer = player;
    t->user = user;
    t->status = PARLOR_ECANCELED;
    match_set(&t->match, &m->setup, &m->progress, &m->state);
    job_start(c, &t->job);
    return t;
}
