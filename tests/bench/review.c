/* The memory and time of `parlor review`, on a long game and on one ten times as long. */
#include "support/figures.h"
#include "support/games.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct {
    size_t moves;
    const char *flag;
} cases[] = {{10000, NULL}, {10000, "--json"}, {100000, NULL}, {100000, "--json"}};

/* The peak that wait4() gives would include this process's memory from before the exec. So the log
 * comes through a FIFO that stays open, and the `start` of a second game brings the first one's
 * review. The program's own peak is read while it waits for more. */
TEST_EACH(review, cases) {
    size_t moves = cases[_i].moves;
    file_write("commands", circling(moves + moves / 10));
    assert_clean(SHELL("exec \"$0\" --seed 1 --size 8 --no-log --no-scores < commands > events"));
    assert_clean(SHELL(textf("grep -v '\"error\"' events | head -n %zu > log", moves + 1)));
    assert_clean(SHELL("head -n 1 events >> log; head -n 1 events >> log"));
    ck_assert_int_eq(mkfifo("feed", 0600), 0);
    int feed = open("feed", O_RDWR | O_CLOEXEC);
    ck_assert_int_ge(feed, 0);

    double began = now_milliseconds();
    process *reviewer = process_start(
        ARGV("sh", "-c", "exec \"$0\" review feed $1 > verdict", PARLOR_PROGRAM, cases[_i].flag));
    process_start(ARGV("sh", "-c", "exec cat log > feed"));
    const char *last = cases[_i].flag ? "\"moves\":[]}" : "over 0 moves";
    WAIT_UNTIL(strstr(SHELL("tail -c 200 verdict").out, last));
    double seconds = (now_milliseconds() - began) / 1000;
    double peak = (double)process_figure(reviewer->pid, "VmHWM") * 1024 / 1e6;
    close(feed);
    assert_clean(process_wait(reviewer));
    assert_contains(file_read("verdict"),
                    textf(cases[_i].flag ? "\"number\":%zu," : "over %zu moves", moves));
    report(textf("review of %zu moves %s", moves, cases[_i].flag ? "as JSON" : "as text"),
           "%.2f s, peak %.1f MB resident", seconds, peak);
}
