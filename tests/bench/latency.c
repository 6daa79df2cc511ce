/* From fork() to the first frame on a terminal, and from a move to its line in the log. */
#include "support/figures.h"
#include "support/first_frame.h"
#include "support/games.h"

enum { RUNS = 31 };

/* `before`, unless it is NULL, is a shell command to run before each start. */
static void report_first_frame(const char *what, const char *before, const char *flag) {
    double samples[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        if (before)
            assert_clean(SHELL(before));
        samples[i] = VISIT(flag).to_frame;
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

TEST(move_to_log) {
    process *player = START("--seed", "1", "--size", "8", "--log", "log");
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
