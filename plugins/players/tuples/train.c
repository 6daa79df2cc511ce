#include "train.h"

#include "kit/io/files.h"
#include "learn.h"
#include "weights.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

enum { TICK_MS = 50, REPORT_MS = 1000, CHECKPOINT_MS = 120000 };

typedef struct course {
    const parlor_training *terms;
    const char *path;
    school *school;
    network network; /* as last saved */
    atomic_bool ending;
    atomic_uint_fast64_t next_seed;
    atomic_uint_fast64_t games;
    atomic_uint_fast64_t moves;
    atomic_uint_fast64_t score;
} course;

typedef struct totals {
    uint64_t milliseconds;
    uint64_t games;
    uint64_t moves;
    uint64_t score;
} totals;

static void study(void *user) {
    course *c = user;
    dice d = {split_mix(c->terms->seed, atomic_fetch_add(&c->next_seed, 1)), 0};
    while (!atomic_load(&c->ending)) {
        lesson done = school_teach(c->school, &d);
        atomic_fetch_add(&c->moves, done.moves);
        atomic_fetch_add(&c->score, done.score);
        atomic_fetch_add(&c->games, 1);
    }
}

static uint64_t now_milliseconds(void) {
    return uv_hrtime() / 1000000;
}

static totals totals_since(course *c, uint64_t origin) {
    return (totals){now_milliseconds() - origin, atomic_load(&c->games), atomic_load(&c->moves),
                    atomic_load(&c->score)};
}

static parlor_progress progress_between(totals before, totals now) {
    uint64_t games = now.games - before.games;
    uint64_t milliseconds = now.milliseconds - before.milliseconds;
    return (parlor_progress){.seconds = (double)now.milliseconds / 1000,
                             .games = now.games,
                             .mean_score =
                                 (double)(now.score - before.score) / (double)MAX(games, 1),
                             .moves_per_second = (double)(now.moves - before.moves) * 1000 /
                                                 (double)MAX(milliseconds, 1)};
}

static int save(course *c, totals since, totals now, parlor_error *error) {
    school_export(c->school, &c->network);
    c->network.games = now.games;
    c->network.milliseconds = now.milliseconds;
    if (network_save(&c->network, c->path, error) < 0)
        return PARLOR_EFAIL;
    parlor_progress progress = progress_between(since, now);
    progress.saved = c->path;
    c->terms->report(c->terms->user, &progress);
    return 0;
}

static int supervise(course *c, parlor_error *error) {
    const parlor_training *t = c->terms;
    uint64_t origin = now_milliseconds() - c->network.milliseconds;
    totals reported = totals_since(c, origin);
    totals earlier = reported;
    for (;; uv_sleep(TICK_MS)) {
        totals now = totals_since(c, origin);
        bool cancelled = atomic_load(t->cancelled);
        if (cancelled || (double)now.milliseconds >= t->seconds * 1000) {
            atomic_store(&c->ending, true);
            return save(c, earlier, now, error) < 0 ? PARLOR_EFAIL
                   : cancelled                      ? PARLOR_ECANCELED
                                                    : 0;
        }
        if (now.milliseconds - c->network.milliseconds >= CHECKPOINT_MS &&
            save(c, earlier, now, error) < 0)
            return PARLOR_EFAIL;
        if (now.milliseconds - reported.milliseconds >= REPORT_MS) {
            parlor_progress progress = progress_between(earlier, now);
            t->report(t->user, &progress);
            earlier = reported;
            reported = now;
        }
    }
}

static int run(course *c, parlor_error *error) {
    int wanted = c->terms->threads;
    c->school->shared = wanted > 1;
    uv_thread_t *threads = mem_alloc((size_t)wanted, sizeof *threads);
    int started = 0;
    while (started < wanted && uv_thread_create(&threads[started], study, c) == 0)
        started++;
    int status = started ? supervise(c, error) : FAIL(error, "cannot start a thread");
    atomic_store(&c->ending, true);
    while (started)
        uv_thread_join(&threads[--started]);
    free(threads);
    return status;
}

/* Starting afresh keeps a file that cannot be read, and never touches one from a newer version. */
static int take_up(course *c, parlor_error *error) {
    if (access(c->path, F_OK) < 0)
        return replace_file_is_possible(c->path, error);
    int status = network_load(&c->network, c->path, error);
    if (status == PARLOR_EINVAL)
        return FAIL(error, "%s; upgrade, or train into another file with --output", error->message);
    if (status < 0 && !c->terms->afresh)
        return FAIL(error, "%s; add --afresh to set it aside and start again", error->message);
    if (status < 0) {
        char *kept = damaged_name(c->path);
        status = rename(c->path, kept);
        free(kept);
    }
    if (c->terms->afresh) {
        network_free(&c->network);
        c->network = (network){.shape = c->network.shape};
    }
    return status < 0 ? PARLOR_EFAIL : replace_file_is_possible(c->path, error);
}

int train_network(shape s, const char *path, const parlor_training *t, parlor_error *error) {
    course c = {.terms = t, .path = path, .network = {.shape = s}};
    int status = take_up(&c, error);
    if (status == 0 && (double)c.network.milliseconds >= t->seconds * 1000) {
        t->report(t->user, &(parlor_progress){.seconds = (double)c.network.milliseconds / 1000,
                                              .games = c.network.games});
    } else if (status == 0) {
        atomic_init(&c.games, c.network.games);
        atomic_init(&c.next_seed, c.network.games + 1);
        c.school = school_open(&c.network, error);
        if (!c.school || (!c.network.weights && network_allocate(&c.network, error) < 0))
            status = PARLOR_EFAIL;
        else
            status = run(&c, error);
    }
    if (c.school)
        school_close(c.school);
    network_free(&c.network);
    return status;
}
