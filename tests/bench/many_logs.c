/* The first frame, and the way out again, for a player who has very many logs. */
#include "support/archive.h"
#include "support/figures.h"
#include "support/first_frame.h"

enum { RUNS = 11 };

static const size_t log_counts[] = {20000, 200000};

static void report_visits(const char *what, bool unindexed) {
    double frames[RUNS], exits[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        if (unindexed)
            assert_clean(SHELL("rm -f " DATA_FOLDER "/scores.db*"));
        visit v = VISIT(NULL);
        frames[i] = v.to_frame;
        exits[i] = v.to_exit;
    }
    report_milliseconds(textf("%s, first frame", what), frames, RUNS);
    report_milliseconds(textf("%s, quitting", what), exits, RUNS);
}

TEST_EACH(among_many_logs, log_counts) {
    size_t count = log_counts[_i];
    archive_local(count);
    report_visits(textf("%zu logs, no index yet", count), true);
    report_visits(textf("%zu logs, index begun", count), false);
    archive_index();
    report_visits(textf("%zu logs, indexed", count), false);

    /* Every start has continued the newest game, and none has begun another. */
    assert_field(event_at(RUN("", "--resume").out, 0), "id", textf("%014zu", count - 1));
    ck_assert_str_eq(SHELL("ls -U " LOGS_FOLDER " | wc -l").out, textf("%zu\n", count));
}
