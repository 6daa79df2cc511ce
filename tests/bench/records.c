/* Listing very many scores and games, at the command line and for a host's guests. */
#include "support/archive.h"
#include "support/figures.h"
#include "support/hosting.h"

#include <stdlib.h>

enum { GUESTS = 50, ROUNDS = 11 };

static const size_t row_counts[] = {10000, 100000};

/* GNU time is a small parent. A child of this process would count this one's memory as its own. */
static void report_listing(const char *command, size_t rows) {
    assert_clean(SHELL(textf("/usr/bin/time -f '%%e %%M' -o cost \"$0\" %s > listing", command)));
    ck_assert_str_eq(SHELL("grep -oE '\\bp[0-9]{7}\\b' listing | sort -u | wc -l").out,
                     textf("%zu\n", rows));
    char *cost = file_read("cost");
    double seconds = strtod(cost, &cost);
    report(textf("%zu rows, parlor %s", rows, command), "%.2f s, peak %.1f MB resident", seconds,
           strtod(cost, NULL) * 1024 / 1e6);
}

static void report_guests(size_t rows) {
    process *server = SERVE(NULL);
    guest guests[GUESTS];
    for (size_t i = 0; i < GUESTS; i++)
        guests[i] = guest_arrive(server, "ada");
    double samples[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        double began = now_milliseconds();
        for (size_t i = 0; i < GUESTS; i++)
            stream_say(guests[i].io, "scores");
        for (size_t i = 0; i < GUESTS; i++)
            assert_contains(stream_until(guests[i].io, "{\"event\":\"scores\""), "p0000000");
        samples[round] = now_milliseconds() - began;
    }
    report_milliseconds(textf("%zu rows, %d guests all have `scores`", rows, GUESTS), samples,
                        ROUNDS);
}

TEST_EACH(many_rows, row_counts) {
    static const char *const commands[] = {"scores", "scores --json", "history", "history --json"};
    archive_hosted(row_counts[_i], true);
    archive_index();
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        report_listing(commands[i], row_counts[_i]);
    report_guests(row_counts[_i]);
}
