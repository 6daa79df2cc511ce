#include "arena/arena.h"

#include "kit/io/files.h"
#include "match/chance.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct run {
    const arena *arena;
    uv_mutex_t lock; /* for all below */
    uv_cond_t logged_more;
    size_t next;
    uint64_t next_seed;
    size_t logged;
    results *results;
    int status;
    parlor_error *error;
} run;

static int seat_in(const arena *a, size_t game) {
    return !a->opponent ? 0 : a->seat >= 0 ? a->seat : (int)(game % 2);
}

static double score_of(const bout *b, int seat, const parlor_game *game) {
    if (b->forfeited_by == seat)
        return 0;
    if (game->seats == 1)
        return game->flags & PARLOR_GAME_SCORED ? (double)b->end.score
                                                : b->end.status == PARLOR_WON;
    return b->end.winner < 0 ? 0.5 : b->end.winner == seat;
}

static void record(results *r, const arena *a, const bout *b, size_t game) {
    r->scores[game] = score_of(b, seat_in(a, game), match_game(&a->terms.opening));
    r->moves += b->moves;
    r->cut_short += b->cut_short;
    /* A game may open above a milestone that another one passes, so only the last is counted. */
    for (size_t i = 0; i < b->milestone_count; i++) {
        char key[24];
        PRINT(key, "%" PRId64, b->milestones[i]);
        json_put(r->reached, key,
                 json_integer(json_number_at(r->reached, key) + (i + 1 == b->milestone_count)));
    }
    if (b->forfeited_by >= 0)
        json_array_append_new(r->forfeits,
                              json_pack("{sI so ss so}", "game", (json_int_t)game + 1, "seed",
                                        json_sprintf("%" PRIu64, b->seed), "player",
                                        b->seats[b->forfeited_by]->name, "reason",
                                        json_safe_string(b->reason.message)));
}

/* In the order of the games, so that the log does not depend on the threads either. */
static void write_log(run *r, const buffer *log, size_t game) {
    while (r->status == 0 && r->logged != game)
        uv_cond_wait(&r->logged_more, &r->lock);
    if (r->status == 0 && write_fully(r->arena->log, buffer_text(log), log->length) < 0)
        r->status = FAIL(r->error, "cannot write the log: %s", strerror(errno));
    r->logged++;
}

static void work(void *user) {
    run *r = user;
    const arena *a = r->arena;
    buffer log = {0};
    uv_mutex_lock(&r->lock);
    while (r->status == 0 && r->next < a->games) {
        size_t game = r->next++;
        bout b = {.seed = r->next_seed, .log = a->log < 0 ? NULL : &log};
        r->next_seed = chance_next_seed(b.seed);
        b.seats[seat_in(a, game)] = a->contestant;
        b.seats[1 - seat_in(a, game)] = a->opponent;
        uv_mutex_unlock(&r->lock);
        buffer_clear(&log);
        int status = bout_play(&a->terms, &b);
        uv_mutex_lock(&r->lock);
        if (status == 0) {
            record(r->results, a, &b, game);
        } else if (r->status == 0) {
            r->status = status;
            *r->error = b.reason;
        }
        if (b.log)
            write_log(r, &log, game);
        uv_cond_broadcast(&r->logged_more);
    }
    uv_mutex_unlock(&r->lock);
    buffer_free(&log);
}

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int arena_run(const arena *a, results *out, parlor_error *error) {
    *out = (results){.games = a->games,
                     .scores = mem_alloc(a->games, sizeof(double)),
                     .seconds = -seconds_on(CLOCK_MONOTONIC),
                     .processor_seconds = -seconds_on(CLOCK_PROCESS_CPUTIME_ID),
                     .reached = json_object(),
                     .forfeits = json_array()};
    run r = {.arena = a, .next_seed = a->seed, .results = out, .error = error};
    uv_mutex_init(&r.lock);
    uv_cond_init(&r.logged_more);
    uv_thread_t *helpers = mem_alloc((size_t)a->threads, sizeof *helpers);
    int started = 0;
    while (started + 1 < a->threads && uv_thread_create(&helpers[started], work, &r) == 0)
        started++;
    work(&r);
    while (started)
        uv_thread_join(&helpers[--started]);
    free(helpers);
    uv_cond_destroy(&r.logged_more);
    uv_mutex_destroy(&r.lock);
    out->seconds += seconds_on(CLOCK_MONOTONIC);
    out->processor_seconds += seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    return r.status;
}

void results_free(results *r) {
    free(r->scores);
    json_decref(r->reached);
    json_decref(r->forfeits);
}
