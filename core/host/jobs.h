/* Thinking, off the loop thread. Jobs run in the order they came, and few at once, so that the
 * pool always has threads left for logs and scores. */
#ifndef HOST_JOBS_H
#define HOST_JOBS_H

#include "host/core.h"
#include "match/computers.h"

/* Usually the first member of something larger, from `mem_alloc`; it is freed after `done`. */
struct job {
    void (*work)(job *j); /* on a pool thread */
    void (*done)(job *j); /* on the loop thread; also if it was cancelled, and `work` never ran */
    atomic_bool cancelled;
    core *core;
    uv_work_t request;
    TAILQ_ENTRY(job) in_list;
};

void job_start(core *c, job *j);

/* Running pool work cannot be stopped from outside, so it looks at the flag. */
void job_cancel(job *j);
void jobs_cancel(core *c);

/* One question to a computer player, about a copy of a match. */
typedef struct thought {
    job job;
    computer *computer;
    match match;
    void *user;
    int status;
    parlor_ranking ranking;
    parlor_error error;
} thought;

thought *thought_start(core *c, computer *player, const match *m, void (*done)(job *j), void *user);

#endif
