/* A host that starts on a long history: how soon a guest plays, and what sleeping games cost. */
#include "support/archive.h"
#include "support/figures.h"
#include "support/games.h"
#include "support/hosting.h"

#include <stdlib.h>
#include <unistd.h>

enum { RUNS = 11, WAKINGS = 101, SETTLING_SECONDS = 2 };

static const size_t finished_counts[] = {10000, 100000};
static const size_t sleeping_counts[] = {0, 1000, 10000};

/* From fork() until a guest has been greeted and has a game. */
static double milliseconds_to_first_game(void) {
    double began = now_milliseconds();
    process *server = SERVE(NULL);
    guest g = guest_arrive(server, "ada");
    guest_sit(&g, "new 2048");
    stream_expect(g.io, "start");
    double taken = now_milliseconds() - began;
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
    return taken;
}

static void report_starts(const char *what, bool unindexed) {
    double samples[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        if (unindexed)
            assert_clean(SHELL("rm -f " DATA_FOLDER "/scores.db*"));
        samples[i] = milliseconds_to_first_game();
    }
    report_milliseconds(what, samples, RUNS);
}

/* A host refuses a token only once it has read every log. Meanwhile another guest plays. */
static void report_indexing(size_t count) {
    assert_clean(SHELL("rm -f " DATA_FOLDER "/scores.db*"));
    double began = now_milliseconds(), slowest = 0;
    process *server = SERVE(NULL);
    guest asker = guest_arrive(server, "ada"), player = guest_arrive(server, "bob");
    stream_say(asker.io, textf("rejoin %s", archive_token(count)));
    guest_sit(&player, "new 2048 size=8");
    stream_expect(player.io, "start");
    while (!stream_has(asker.io, "bad-token", 100)) {
        double sent = now_milliseconds();
        make_moves(&(process){.io = player.io}, 1);
        slowest = MAX(slowest, now_milliseconds() - sent);
    }
    report(textf("%zu games, the first indexing", count),
           "%.1f s, peak %.1f MB resident; slowest move meanwhile %.1f ms",
           (now_milliseconds() - began) / 1000,
           (double)process_figure(server->pid, "VmHWM") * 1024 / 1e6, slowest);
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
    ck_assert_str_eq(SHELL("\"$0\" history | grep -c ' p[0-9]*, hosted'").out,
                     textf("%zu\n", count));
}

TEST_EACH(finished_games, finished_counts) {
    size_t count = finished_counts[_i];
    archive_hosted(count, true);
    report_starts(textf("%zu games, no index, to a first game", count), true);
    report_indexing(count);
    report_starts(textf("%zu games, indexed, to a first game", count), false);
}

static void report_waking(const process *server, size_t count) {
    double samples[WAKINGS];
    for (size_t i = 0; i < WAKINGS; i++) {
        guest g = guest_arrive(server, "ada");
        const char *command = textf("rejoin %s", archive_token(i * count / WAKINGS));
        double began = now_milliseconds();
        guest_sit(&g, command);
        json_t *state = next_named(g.io, "state");
        samples[i] = now_milliseconds() - began;
        ck_assert_int_gt(json_number_at(state, "score"), 0);
    }
    report_milliseconds(textf("%zu sleeping games, waking one", count), samples, WAKINGS);
}

TEST_EACH(sleeping_games, sleeping_counts) {
    size_t count = sleeping_counts[_i];
    archive_hosted(count, false);
    archive_index();
    process *server = SERVE(NULL);
    guest g = guest_arrive(server, "ada");
    ck_assert_str_eq(refusal_of(g.io, textf("rejoin %s", archive_token(count))), "bad-token");
    assert_field(stream_ask(g.io, "stats", "stats"), "tables", "0");
    sleep(SETTLING_SECONDS);
    report(textf("%zu sleeping games", count), "%.1f MB resident, %zu descriptors",
           (double)process_figure(server->pid, "VmRSS") * 1024 / 1e6,
           count_of(SHELL(textf("ls /proc/%d/fd", server->pid)).out, "\n"));
    if (count)
        report_waking(server, count);
}
