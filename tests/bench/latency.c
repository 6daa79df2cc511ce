/* From fork() to the first frame on a terminal, and from a move to its line in the log. */
#include "support/figures.h"
#include "support/games.h"
#include "support/terminal.h"

#include <poll.h>

enum { RUNS = 31 };

static double milliseconds_to_first_frame(const char *flag) {
    double began = now_milliseconds();
    terminal *t = PLAY(flag);
    while (terminal_row_of(t, "Playing Game") < 0 && terminal_row_of(t, "Winner") < 0) {
        struct pollfd output = {.fd = t->fd, .events = POLLIN};
        ck_assert(poll(&output, 1, PATIENCE_MILLISECONDS) == 1 && output.revents == POLLIN);
    }
    double taken = now_milliseconds() - began;
    terminal_quit(t);
    return taken;
}

/* `before`, unless it is NULL, is a shell command to run before each start. */
static void report_first_frame(const char *what, const char *before, const char *flag) {
    double samples[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        if (before)
            assert_clean(SHELL(before));
        samples[i] = milliseconds_to_first_frame(flag);
    }
    report_milliseconds(what, samples, RUNS);
}

TEST(first_run) {
    report_first_frame("first frame, first run ever", "rm -rf data config", NULL);
}

TEST(new_game) {
    assert_clean(RUN(circling(20), NULL));
    report_first_frame("first frame, new game", NULL, "--new");
}

static const size_t game_lengths[] = {1000, 10000};

TEST_EACH(resumed_game, game_lengths) {
    assert_clean(RUN(circling(game_lengths[_i]), "--seed", "1", "--size", "8"));
    report_first_frame(textf("first frame, resuming %zu moves on 8x8", game_lengths[_i]), NULL,
                       NULL);
    ck_assert_uint_eq(log_count(), 1);
}

TEST(among_old_logs) {
    assert_clean(RUN(repeated(textf("new\n%s", circling(4)), 1000), "--seed", "1"));
    report_first_frame("first frame, resuming among 1000 logs", NULL, NULL);
}

TEST(move_to_log) {
    process *player = START("--size", "8", "--log", "log");
    stream_expect(player->io, "start");
    WAIT_UNTIL(file_size("log") > 0);
    double samples[1000];
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        size_t size = file_size("log");
        double began = now_milliseconds();
        make_moves(player, 1);
        WAIT_UNTIL(file_size("log") > size);
        samples[i] = now_milliseconds() - began;
    }
    report_milliseconds("a move reaches the log", samples, COUNT_OF(samples));
}
