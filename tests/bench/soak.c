/* Memory and descriptors of a host after each of several stretches of guests coming and going. */
#include "support/churn.h"
#include "support/figures.h"

#include <unistd.h>

enum { STRETCHES = 5, STRETCH_MILLISECONDS = 12000, ROUND_MILLISECONDS = 50, SCORE_FILES = 3 };

/* A steady pace keeps as many tables open in one stretch as in another. */
static void churn_steadily(churn *c) {
    for (double end = now_milliseconds() + STRETCH_MILLISECONDS; now_milliseconds() < end;) {
        double due = now_milliseconds() + ROUND_MILLISECONDS;
        churn_round(c);
        double left = due - now_milliseconds();
        usleep((useconds_t)(MAX(left, 0) * 1000));
    }
}

static void report_host(const churn *c) {
    report(textf("after %zu connections", c->connections), "%.2f MB resident, %zu descriptors",
           (double)process_figure(c->server->pid, "VmRSS") * 1024 / 1e6, churn_descriptors(c));
}

TEST(guests_come_and_go) {
    churn c = churn_open();
    size_t at_first = churn_descriptors(&c);
    report_host(&c);
    for (int i = 0; i < STRETCHES; i++) {
        churn_steadily(&c);
        churn_settle(&c, at_first + SCORE_FILES);
        report_host(&c);
    }
    ck_assert_int_eq(process_kill(c.server, SIGTERM).status, 0);
}
