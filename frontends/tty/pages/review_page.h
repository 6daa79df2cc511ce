/* The page that sums up a review. Below the accuracy it has either the moments that mattered, one
 * at a time, or the graph with the notable moves to choose from. */
#ifndef TTY_REVIEW_PAGE_H
#define TTY_REVIEW_PAGE_H

#include "pages/lesson_view.h"
#include "ticker.h"
#include "widgets/list.h"

#include "kit/base/json.h"
#include "kit/teaching/review_graph.h"

/* All zeroes is a closed one. */
typedef struct review_page {
    bool open;
    list moves; /* an item's `index` is that of its move in the review */
    review_graph graph;
    json_t *moments;
    size_t moment;
    lesson_view view;
    bool shows_graph;
    uint64_t waiting_since; /* for the review; 0 until that has been shown */
} review_page;

/* Opens on the first moment, and selects the turning point in the list. `review` may be NULL. */
void review_page_load(review_page *r, const json_t *review);
void review_page_free(review_page *r);

/* Returns true, with its index in the review, if the key has chosen a move. */
bool review_page_press(review_page *r, int key, size_t *index);

/* `review` is NULL while it is being made. With `visitable`, choosing a move leads to it. */
void review_page_draw(review_page *r, const json_t *review, const palette *p, ticker *times,
                      bool visitable);

#endif
