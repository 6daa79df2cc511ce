/* The page that sums up a review: accuracy, the graph, and the notable moves to choose from. */
#ifndef TTY_REPORT_H
#define TTY_REPORT_H

#include "list.h"

#include "kit/base/json.h"
#include "kit/present/review_graph.h"

/* All zeroes is a closed one. */
typedef struct report {
    bool open;
    list moves; /* an item's `index` is that of its move in the review */
    review_graph graph;
} report;

/* Lists the notable moves, and selects the turning point. `review` may be NULL. */
void report_load(report *r, const json_t *review);
void report_free(report *r);

/* Returns true, with its index in the review, if the key has chosen a move. */
bool report_press(report *r, int key, size_t *index);

/* `review` is NULL while it is being made. With `visitable`, choosing a move leads to it. */
void report_draw(report *r, const json_t *review, const palette *p, bool visitable);

#endif
