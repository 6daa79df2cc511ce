/* A reviewed game as bars of text, for `parlor review` and the terminal. */
#ifndef KIT_REVIEW_GRAPH_H
#define KIT_REVIEW_GRAPH_H

#include "kit/base/buffer.h"

/* What stands out about a move, as the `sign` that a review gives it. */
enum { SIGN_NONE = ' ', SIGN_UNLUCKY = '*', SIGN_MISTAKE = '?', SIGN_BLUNDER = '!' };

/* The columns of the axis, which is ASCII. */
enum { REVIEW_GRAPH_MARGIN = 11 };

typedef struct graph_point {
    double outlook;
    char sign;
} graph_point;

typedef struct review_graph {
    const char *scale;   /* the review's, by name */
    graph_point *points; /* one for each move */
    size_t count;
} review_graph;

/* Appends the bars, and under them a row of signs. Each row is at most `columns` wide. */
void review_graph_add(buffer *out, const review_graph *g, int columns, int rows, bool unicode);

/* Where the move at `index` stands in such a graph, counting the axis. */
int review_graph_column(const review_graph *g, int columns, size_t index);

#endif
