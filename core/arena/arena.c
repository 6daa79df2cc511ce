#include "arena/arena.h"

#include "kit/disk/files.h"
#include "match/chance.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct run {
    arena *arena;
    size_t all; /* games */
    uint64_t *seeds;
    uv_mutex_t lock; /* for all below, and the results */
    uv_cond_t changed;
    size_t next, played, logged;
    bool *is_busy; /* for each entrant: it is kept, and in a game */
    int status;
    parlor_error *error;
} run;

typedef struct fixture {
    size_t number; /* among all games */
    series *series;
    size_t round;
} fixture;

size_t arena_round_size(const arena *a) {
    size_t n = a->entrant_count;
    return arena_is_for_two(a) ? n * (n - 1) / 2 : n;
}

static void add_series(arena *a, size_t first, size_t second) {
    series *s = &a->series[a->series_count++];
    *s = (series){first, second, mem_alloc(a->rounds, sizeof(double)), .reached = json_object()};
    for (size_t round = 0; round < a->rounds; round++)
        s->scores[round] = NAN;
}

/* Pairs with the same sum share nobody, so games that follow each other can be played at once. */
static void draw_up(arena *a) {
    size_t n = a->entrant_count;
    a->series = mem_alloc(arena_round_size(a), sizeof *a->series);
    for (size_t sum = 0; sum < n; sum++) {
        if (!arena_is_for_two(a))
            add_series(a, sum, sum);
        for (size_t first = 0; arena_is_for_two(a) && first < n; first++)
            if (first < (sum + n - first) % n)
                add_series(a, first, (sum + n - first) % n);
    }
}

/* Round by round, so that a run which is cut off is still fair. But a log of two in a game for one
 * has always had all the first's games before the second's. */
static fixture fixture_at(const arena *a, size_t number) {
    if (a->series_count == 2 && a->log >= 0)
        return (fixture){number, &a->series[number / a->rounds], number % a->rounds};
    return (fixture){number, &a->series[number % a->series_count], number / a->series_count};
}

static int first_seat(const arena *a, fixture f) {
    if (!arena_is_for_two(a))
        return 0;
    return a->seat >= 0 ? a->seat : (int)((f.round + f.series->first + f.series->second + 1) % 2);
}

static double score_of(const bout *b, int seat, const parlor_game *game) {
    if (b->forfeited_by == seat)
        return 0;
    if (game->seats == 1)
        return game->flags & PARLOR_GAME_SCORED ? (double)b->end.score
                                                : b->end.status == PARLOR_WON;
    return b->end.winner < 0 ? 0.5 : b->end.winner == seat;
}

/* Few games are under way at once, so its place is near the end. */
static void record_forfeit(arena *a, fixture f, const bout *b) {
    size_t place = json_array_size(a->forfeits);
    json_int_t order = (json_int_t)f.number;
    while (place && json_number_at(json_array_get(a->forfeits, place - 1), "order") > order)
        place--;
    const entrant *other = arena_is_for_two(a) ? b->seats[1 - b->forfeited_by] : NULL;
    json_array_insert_new(
        a->forfeits, place,
        json_pack("{sI so ss ss* so sI sI}", "game", (json_int_t)f.round + 1, "seed",
                  json_sprintf("%" PRIu64, b->seed), "player", b->seats[b->forfeited_by]->name,
                  "opponent", other ? other->name : NULL, "reason",
                  json_safe_string(b->reason.message), "entrant",
                  (json_int_t)(b->seats[b->forfeited_by] - a->entrants), "order", order));
}

static void record(arena *a, fixture f, const bout *b) {
    series *s = f.series;
    s->scores[f.round] = score_of(b, first_seat(a, f), match_game(&a->terms.opening));
    s->games++;
    s->moves += b->moves;
    s->cut_short += b->cut_short;
    /* A game may open above a milestone that another one passes, so only the last is counted. */
    for (size_t i = 0; i < b->milestone_count; i++) {
        char key[24];
        PRINT(key, "%" PRId64, b->milestones[i]);
        json_put(s->reached, key,
                 json_integer(json_number_at(s->reached, key) + (i + 1 == b->milestone_count)));
    }
    if (b->forfeited_by >= 0)
        record_forfeit(a, f, b);
}

/* In the order of the games, so that the log does not depend on the threads either. */
static void write_log(run *r, const buffer *log, size_t number) {
    while (r->logged != number)
        uv_cond_wait(&r->changed, &r->lock);
    if (r->status != PARLOR_EFAIL && write_fully(r->arena->log, buffer_text(log), log->length) < 0)
        r->status = FAIL(r->error, "cannot write the log: %s", strerror(errno));
    r->logged++;
}

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void mark_busy(run *r, const series *s, bool busy) {
    r->is_busy[s->first] = busy && r->arena->entrants[s->first].bot.terms.is_kept;
    r->is_busy[s->second] = busy && r->arena->entrants[s->second].bot.terms.is_kept;
}

/* Comes and returns with the lock. */
static void play(run *r, fixture f, buffer *log) {
    arena *a = r->arena;
    bout b = {.seed = r->seeds[f.round], .log = a->log < 0 ? NULL : log};
    b.seats[1 - first_seat(a, f)] = &a->entrants[f.series->second];
    b.seats[first_seat(a, f)] = &a->entrants[f.series->first];
    mark_busy(r, f.series, true);
    uv_mutex_unlock(&r->lock);
    double began = seconds_on(CLOCK_MONOTONIC), used = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    int status = bout_play(&a->terms, &b);
    uv_mutex_lock(&r->lock);
    mark_busy(r, f.series, false);
    if (status == 0) {
        f.series->seconds += seconds_on(CLOCK_MONOTONIC) - began;
        f.series->processor_seconds += seconds_on(CLOCK_THREAD_CPUTIME_ID) - used;
        record(a, f, &b);
        if (a->progress)
            a->progress(a->user, ++r->played, r->all);
    } else {
        buffer_clear(log);
        *r->error = r->status ? *r->error : b.reason;
        r->status = r->status ? r->status : status;
    }
    if (b.log)
        write_log(r, log, f.number);
    buffer_clear(log);
    uv_cond_broadcast(&r->changed);
}

static void work(void *user) {
    run *r = user;
    buffer log = {0};
    uv_mutex_lock(&r->lock);
    while (r->status == 0 && r->next < r->all) {
        fixture f = fixture_at(r->arena, r->next);
        if (atomic_load(r->arena->terms.cancelled)) {
            r->status = PARLOR_ECANCELED;
        } else if (r->is_busy[f.series->first] || r->is_busy[f.series->second]) {
            uv_cond_wait(&r->changed, &r->lock);
        } else {
            r->next++;
            play(r, f, &log);
        }
    }
    uv_mutex_unlock(&r->lock);
    buffer_free(&log);
}

static void work_together(run *r) {
    uv_thread_t *helpers = mem_alloc((size_t)r->arena->threads, sizeof *helpers);
    int started = 0;
    while (started + 1 < r->arena->threads && uv_thread_create(&helpers[started], work, r) == 0)
        started++;
    work(r);
    while (started)
        uv_thread_join(&helpers[--started]);
    free(helpers);
}

/* Each series gets its share of the time that the whole run took. */
static void share_out_time(arena *a, double seconds) {
    double in_games = 1e-9;
    for (size_t i = 0; i < a->series_count; i++)
        in_games += a->series[i].seconds;
    for (size_t i = 0; i < a->series_count; i++)
        a->series[i].seconds *= seconds / in_games;
}

int arena_run(arena *a, parlor_error *error) {
    draw_up(a);
    a->forfeits = json_array();
    run r = {.arena = a,
             .all = a->series_count * a->rounds,
             .seeds = mem_alloc(a->rounds, sizeof(uint64_t)),
             .is_busy = mem_alloc(a->entrant_count, sizeof(bool)),
             .error = error};
    for (size_t round = 0; round < a->rounds; round++)
        r.seeds[round] = round ? chance_next_seed(r.seeds[round - 1]) : a->seed;
    uv_mutex_init(&r.lock);
    uv_cond_init(&r.changed);
    double began = seconds_on(CLOCK_MONOTONIC);
    work_together(&r);
    share_out_time(a, seconds_on(CLOCK_MONOTONIC) - began);
    for (size_t i = 0; i < json_array_size(a->forfeits); i++)
        json_object_del(json_array_get(a->forfeits, i), "order");
    uv_cond_destroy(&r.changed);
    uv_mutex_destroy(&r.lock);
    free(r.seeds);
    free(r.is_busy);
    return r.status;
}

void arena_free_results(arena *a) {
    for (size_t i = 0; i < a->series_count; i++) {
        free(a->series[i].scores);
        json_decref(a->series[i].reached);
    }
    free(a->series);
    json_decref(a->forfeits);
}
