/* A mob of guests on a host that is killed, locked out of its score file and kept from writing.
 * The seed settles the order of these and each guest's choices, though not how they interleave.
 * PARLOR_CHAOS_SEED=N makes N the first seed. */
#include "support/audit.h"
#include "support/hardship.h"
#include "support/mob.h"

#include "kit/base/text.h"

#include <inttypes.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#define SCORE_FILE DATA_FOLDER "/scores.db"
#define RESERVE DATA_FOLDER "/hosted.reserve"

enum { SEEDS = 3, DISK_MEBIBYTES = 40 };

typedef struct trial {
    uint64_t seed, draws;
    bool has_small_disk;
    process *host;
    mob *guests;
    const testimony *seen;
} trial;

#define PLAY_UNTIL(t, condition)                                                                   \
    for (double play_began = now_milliseconds(); !(condition); mob_stir((t)->guests))              \
        if (now_milliseconds() - play_began > 2 * PATIENCE_MILLISECONDS)                           \
    ck_abort_msg("the guests played on, but never: %s", #condition)

static size_t draw(trial *t, size_t below) {
    return (size_t)(split_mix(~t->seed, ++t->draws) % below);
}

static size_t over_count(const trial *t) {
    return json_array_size(t->seen->overs);
}

/* It stops just as a guest has seen a game end, which is when a kill can do the most harm. */
static void play_a_while(trial *t) {
    size_t answers = t->seen->answers + 100 + draw(t, 150);
    PLAY_UNTIL(t, t->seen->answers >= answers);
    size_t overs = over_count(t);
    PLAY_UNTIL(t, over_count(t) > overs);
}

static void start_host(trial *t) {
    t->host = START("serve", "--listen", "0", "--http", "0", "--hold", "1", "--idle-table", "1");
    mob_send_to(t->guests, t->host);
}

/* A host that could not write something says so with its exit status. */
static void stop_host(trial *t, int signal_number) {
    outcome end = process_kill(t->host, signal_number);
    ck_assert_msg(signal_number == SIGKILL ? end.status == 128 + SIGKILL : end.status <= 1,
                  "the host ended with status %d", end.status);
    mob_lose_host(t->guests);
}

static void kill_and_restart(trial *t) {
    play_a_while(t);
    stop_host(t, SIGKILL);
    start_host(t);
}

static void stop_and_restart(trial *t) {
    play_a_while(t);
    stop_host(t, SIGTERM);
    start_host(t);
}

static void lock_the_score_file(trial *t) {
    sqlite3 *db;
    ck_assert_int_eq(sqlite3_open_v2(SCORE_FILE, &db, SQLITE_OPEN_READWRITE, NULL), SQLITE_OK);
    PLAY_UNTIL(t, sqlite3_exec(db, "BEGIN IMMEDIATE", NULL, NULL, NULL) == SQLITE_OK);
    (draw(t, 3) ? kill_and_restart : stop_and_restart)(t);
    play_a_while(t);
    ck_assert_int_eq(sqlite3_exec(db, "ROLLBACK", NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(db);
}

/* The host is killed with the disk still full, so only its reserve can have saved the results. */
static void fill_the_disk(trial *t) {
    if (!t->has_small_disk)
        return;
    play_a_while(t);
    size_t reserve = file_size(RESERVE);
    small_disk_fill();
    PLAY_UNTIL(t, file_size(RESERVE) < reserve);
    kill_and_restart(t);
    if (draw(t, 2))
        kill_and_restart(t);
    ck_assert_msg(file_size(RESERVE) > 0, "the reserve is used up");
    small_disk_make_room();
}

/* Moves `*next` on to the first `over` that its log lacks, and returns whether there is one. */
static bool finds_unlogged(const trial *t, size_t *next, size_t end) {
    for (; *next < end; ++*next) {
        const json_t *over = json_array_get(t->seen->overs, *next);
        if (over_is_kept(over) && !over_is_logged(over))
            return true;
    }
    return false;
}

/* No reserve helps here, so games end unwritten, and the host must live until it has caught up. */
static void fail_the_writes(trial *t) {
    size_t next = over_count(t);
    limit_file_size(t->host, 300 + draw(t, 900));
    play_a_while(t);
    PLAY_UNTIL(t, finds_unlogged(t, &next, over_count(t)));
    limit_file_size(t->host, RLIM_INFINITY);
    play_a_while(t); /* for the ends that are still on their way to a guest */
    PLAY_UNTIL(t, !finds_unlogged(t, &next, over_count(t)));
}

static bool has_seen_everything(const testimony *seen) {
    return seen->overs_in_tabs && seen->overs_on_sockets && seen->decided && seen->resignations &&
           seen->forfeits && seen->rematches && seen->rejoins && seen->wakes && seen->undos;
}

static void leave_in_peace(trial *t) {
    PLAY_UNTIL(t, has_seen_everything(t->seen));
}

static void go_through_hardships(trial *t) {
    void (*hardships[])(trial *) = {kill_and_restart,    kill_and_restart, stop_and_restart,
                                    lock_the_score_file, fill_the_disk,    fail_the_writes,
                                    leave_in_peace};
    for (size_t left = COUNT_OF(hardships); left; left--) {
        size_t chosen = draw(t, left);
        hardships[chosen](t);
        hardships[chosen] = hardships[left - 1];
    }
}

static void assert_overs_are_logged(const trial *t) {
    size_t next = 0;
    if (finds_unlogged(t, &next, over_count(t)))
        ck_abort_msg("no log has this exactly once: %s",
                     json_dumps(json_array_get(t->seen->overs, next), JSON_COMPACT));
}

TEST_TIMES(no_result_is_lost_or_doubled, SEEDS) {
    const char *first = getenv("PARLOR_CHAOS_SEED");
    trial t = {.seed = 1};
    ck_assert(!first || parse_number(first, &t.seed));
    t.seed += (uint64_t)_i;
    fprintf(stderr, "seed %" PRIu64 "\n", t.seed);
    t.has_small_disk = small_disk_mount_sized(DISK_MEBIBYTES);
    t.guests = mob_gather(t.seed);
    t.seen = mob_testimony(t.guests);

    start_host(&t);
    PLAY_UNTIL(&t, file_exists(SCORE_FILE) && over_count(&t));
    go_through_hardships(&t);
    play_a_while(&t);
    stop_host(&t, SIGKILL);

    assert_overs_are_logged(&t);
    size_t games = assert_ledger_equals_logs(t.seen->cut_short);
    assert_lacks(SHELL("ls " DATA_FOLDER).out, "scores.db.damaged");
    assert_clean(SHELL("rm " SCORE_FILE "*"));
    assert_ledger_equals_logs(NULL);
    fprintf(stderr, "  %zu commands, %zu games; seen: %zu ends, %zu forfeits, %zu wakes\n",
            t.seen->answers, games, over_count(&t), t.seen->forfeits, t.seen->wakes);
}
