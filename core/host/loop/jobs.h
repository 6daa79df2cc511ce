/* Work that would hold up the loop, done on libuv's pool. Each lane has threads of its own, so a
 * long review delays neither an opponent's move nor a guest who is looking for their game. */
#ifndef HOST_JOBS_H
#define HOST_JOBS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <sys/queue.h>
#include <uv.h>

/* The journal and the ledger outlast every job but those of LANE_THINKING. */
typedef enum lane_name { LANE_THINKING, LANE_REVIEWING, LANE_STORAGE, LANE_COUNT } lane_name;

/* Usually the first member of something larger, from `mem_alloc`; it is freed after `done`. */
typedef struct job job;
struct job {
    void (*work)(job *j); /* on a pool thread */
    void (*done)(job *j); /* on the loop thread; also if it was cancelled, and `work` never ran */
    lane_name lane;
    bool urgent;     /* goes before those of its lane that are not */
    bool unfinished; /* set by `work`, to be run again after the others have had their turn */
    atomic_bool cancelled;
    struct lane *in;
    uv_work_t request;
    TAILQ_ENTRY(job) in_list;
};

TAILQ_HEAD(job_list, job);

typedef struct lane {
    struct jobs *all;
    struct job_list urgent, waiting, running;
    size_t free_threads;
    size_t count; /* of jobs that are not done */
} lane;

typedef struct jobs {
    uv_loop_t *loop;
    lane lanes[LANE_COUNT];
    bool cancelling;
    void (*after_each)(void *user);
    void *user;
} jobs;

void jobs_open(jobs *all, uv_loop_t *loop, size_t thinking_threads, void (*after_each)(void *user),
               void *user);
void job_start(jobs *all, job *j);

/* Running pool work cannot be stopped from outside, so it looks at the flag. */
void job_cancel(job *j);

/* The way out: cancels every job, and all that are started from now on. */
void jobs_cancel(jobs *all);

#endif
