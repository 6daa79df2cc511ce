#include "course.h"

#include "kit/io/threads.h"
#include "learn.h"
#include "outlook.h"

#include <math.h>
#include <stdlib.h>

enum { TICK_MS = 50, REPORT_MS = 1000, CHECKPOINT_MS = 120000 };

typedef struct course {
    const parlor_training *terms;
    const char *path;
    school *school;
    weight_file *file; /* as last saved */
    atomic_bool ending;
    _Atomic float rate;
    atomic_uint_fast64_t next_seed;
    atomic_uint_fast64_t games;
    atomic_uint_fast64_t moves;
} course;

typedef struct totals {
    uint64_t milliseconds;
    uint64_t games;
    uint64_t moves;
} totals;

/* Dwelling on one stage keeps its weights in this thread's cache, and out of another's. */
static void study(void *user) {
    course *c = user;
    dice d = {split_mix(c->terms->seed, atomic_fetch_add(&c->next_seed, 1)), 0};
    const design *plan = design_of(c->file->shape);
    manner how = {0};
    for (uint64_t lessons = 0; !atomic_load(&c->ending); lessons++) {
        if (lessons % plan->dwelling == 0)
            how.stage = starts_draw_stage(&c->school->starts, &d);
        how.young = atomic_load(&c->games) < plan->youth;
        how.rate = atomic_load(&c->rate);
        lesson done = school_teach(c->school, how, &d);
        atomic_fetch_add(&c->moves, done.moves);
        atomic_fetch_add(&c->games, done.games);
    }
}

static totals totals_since(course *c, uint64_t origin) {
    return (totals){thread_now() - origin, atomic_load(&c->games), atomic_load(&c->moves)};
}

/* The learner plays no whole games, so this is worked out from its losses in each stretch. */
static double mean_score(const school *s) {
    float hazards[STRETCHES];
    outlook o;
    school_hazards(s, hazards);
    outlook_fill(&o, hazards, 0);
    return o.points[0];
}

static parlor_progress progress_between(const course *c, totals before, totals now) {
    uint64_t milliseconds = now.milliseconds - before.milliseconds;
    return (parlor_progress){.seconds = (double)now.milliseconds / 1000,
                             .games = now.games,
                             .mean_score = mean_score(c->school),
                             .moves_per_second = (double)(now.moves - before.moves) * 1000 /
                                                 (double)MAX(milliseconds, 1)};
}

static int save(course *c, totals since, totals now, parlor_error *error) {
    school_export(c->school, body_of(c->file));
    c->file->count = now.games;
    c->file->milliseconds = now.milliseconds;
    if (weights_save(c->file, c->path, error) < 0)
        return PARLOR_EFAIL;
    parlor_progress progress = progress_between(c, since, now);
    progress.saved = c->path;
    c->terms->report(c->terms->user, &progress);
    return 0;
}

/* Large steps find the way, and small ones leave less noise in the weights. */
static float rate_at(double share_done) {
    static const double LAST_RATE = 0.04;
    return (float)pow(LAST_RATE, pow(MIN(share_done, 1), 3));
}

static int supervise(course *c, parlor_error *error) {
    const parlor_training *t = c->terms;
    uint64_t origin = thread_now() - c->file->milliseconds;
    totals reported = totals_since(c, origin);
    totals earlier = reported;
    for (;; uv_sleep(TICK_MS)) {
        totals now = totals_since(c, origin);
        atomic_store(&c->rate, rate_at((double)now.milliseconds / 1000 / t->seconds));
        bool cancelled = atomic_load(t->cancelled);
        if (cancelled || (double)now.milliseconds >= t->seconds * 1000) {
            atomic_store(&c->ending, true);
            return save(c, earlier, now, error) < 0 ? PARLOR_EFAIL
                   : cancelled                      ? PARLOR_ECANCELED
                                                    : 0;
        }
        if (now.milliseconds - c->file->milliseconds >= CHECKPOINT_MS &&
            save(c, earlier, now, error) < 0)
            return PARLOR_EFAIL;
        if (now.milliseconds - reported.milliseconds >= REPORT_MS) {
            parlor_progress progress = progress_between(c, earlier, now);
            t->report(t->user, &progress);
            earlier = reported;
            reported = now;
        }
    }
}

static int run(course *c, parlor_error *error) {
    int wanted = c->terms->threads;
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

int course_run(weight_file *file, const char *path, const parlor_training *t, parlor_error *error) {
    course c = {
        .terms = t, .path = path, .file = file, .games = file->count, .next_seed = file->count + 1};
    c.school = school_open(design_of(file->shape), error);
    if (!c.school)
        return PARLOR_EFAIL;
    if (file->count)
        school_import(c.school, body_of(file));
    int status = run(&c, error);
    school_close(c.school);
    enum { ENOUGH_MS = 20 * 60 * 1000 };
    if (status != PARLOR_EFAIL && file->shape == LARGE && file->milliseconds < ENOUGH_MS)
        t->say(t->user,
               "strong needs about half an hour in all. Until then, quick is the better coach.");
    return status;
}
