/* The speed and memory of `parlor verify`, on a log and on one ten times as long. */
#include "support/figures.h"
#include "support/games.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { RUNS = 5, ROUND = 100 };

static const struct {
    const char *what, *size, *after_round;
    size_t rounds;
} logs[] = {
    {"many 4x4 games", "4", "new\n", 500},
    {"many 4x4 games", "4", "new\n", 5000},
    {"one 8x8 game", "8", "", 500},
    {"one 8x8 game", "8", "", 5000},
};

/* Returns the number of moves in the log. */
static long record(const char *size, const char *commands) {
    file_write("commands", commands);
    assert_clean(SHELL(textf(
        "exec \"$0\" --seed 1 --size %s --no-scores --log log < commands > /dev/null", size)));
    return strtol(SHELL("grep -c '\"event\":\"move\"' log").out, NULL, 10);
}

static double seconds_to_verify(void) {
    double samples[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        double began = now_milliseconds();
        assert_holds("log");
        samples[i] = (now_milliseconds() - began) / 1000;
    }
    return median(samples, RUNS);
}

/* The peak that wait4() gives would include this process's memory from before the exec. So the
 * program is held at a second file, a FIFO, and its own peak is read while it waits. */
static double peak_megabytes(void) {
    ck_assert_int_eq(mkfifo("gate", 0600), 0);
    process *verifier = START("verify", "log", "gate");
    ck_assert_int_ge(open("gate", O_WRONLY | O_CLOEXEC), 0);
    return (double)process_figure(verifier->pid, "VmHWM") * 1024 / 1e6;
}

TEST_EACH(verify, logs) {
    const char *round = textf("%s%s", circling(ROUND), logs[_i].after_round);
    long moves = record(logs[_i].size, repeated(round, logs[_i].rounds));
    report(textf("%s, %ld moves, %.0f MB", logs[_i].what, moves, (double)file_size("log") / 1e6),
           "%7.0f moves/s, peak %.1f MB resident", (double)moves / seconds_to_verify(),
           peak_megabytes());
}
