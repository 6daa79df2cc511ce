/* The short soak. Leaks of memory show under AddressSanitizer, and in the benchmark. */
#include "support/churn.h"

enum { ROUNDS = 40, SCORE_FILES = 3 /* which stay open once there is a score */ };

TEST(tables_and_descriptors_return_to_where_they_began) {
    churn c = churn_open();
    size_t at_first = churn_descriptors(&c);
    for (int i = 0; i < ROUNDS; i++)
        churn_round(&c);
    ck_assert_uint_gt(churn_descriptors(&c), at_first + SCORE_FILES);
    churn_settle(&c, at_first + SCORE_FILES);
    ck_assert_int_eq(process_kill(c.server, SIGTERM).status, 0);
    assert_clean(SHELL("exec \"$0\" verify " DATA_FOLDER "/hosted/*.jsonl"));
}
