/* Keeps a host's logs within the size that its operator has set, by deleting the oldest finished
 * ones off the loop thread. Without a budget nothing is ever deleted. */
#ifndef LOGGER_BUDGET_H
#define LOGGER_BUDGET_H

#include "journal.h"

/* All zeroes is no budget. */
typedef struct budget {
    shelf *shelf;
    uint64_t limit;   /* in bytes */
    uint64_t used;    /* as last counted, plus what has been logged since */
    uint64_t next_at; /* the use at which to count again */
    uint64_t counted; /* by the pool thread */
    bool working;
    uv_work_t work;
} budget;

/* Counts as open on the shelf while it works. */
void budget_spend(budget *b, size_t bytes);

#endif
