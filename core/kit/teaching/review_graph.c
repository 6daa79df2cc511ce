#include "kit/teaching/review_graph.h"

#include "kit/teaching/bars.h"

#include <math.h>
#include <stdlib.h>

enum { LABEL_WIDTH = REVIEW_GRAPH_MARGIN - 2 };

static int gravity(char sign) {
    return sign == SIGN_BLUNDER ? 3 : sign == SIGN_MISTAKE ? 2 : sign == SIGN_UNLUCKY;
}

/* A bar shows the lowest outlook and the gravest sign of its moves: it is the dips that matter. */
static graph_point bar_at(const review_graph *g, size_t index, size_t width) {
    size_t first = index * g->count / width;
    size_t end = MAX((index + 1) * g->count / width, first + 1);
    graph_point bar = {INFINITY, SIGN_NONE};
    for (const graph_point *point = g->points + first; point < g->points + end; point++) {
        bar.outlook = fmin(bar.outlook, point->outlook);
        if (gravity(point->sign) > gravity(bar.sign))
            bar.sign = point->sign;
    }
    return bar;
}

static void add_axis(buffer *out, const review_graph *g, double value, bool top, bool labelled) {
    char label[32] = "";
    if (labelled && (str_equal(g->scale, "exact") || str_equal(g->scale, "chances")))
        PRINT(label, "1st %s", top ? "wins" : "loses");
    else if (labelled)
        PRINT(label, "%.0f", value);
    buffer_print(out, "%*.*s |", LABEL_WIDTH, LABEL_WIDTH, label);
}

static size_t width_of(const review_graph *g, int columns) {
    return MIN((size_t)MAX(columns - REVIEW_GRAPH_MARGIN, 1), g->count * 4);
}

int review_graph_column(const review_graph *g, int columns, size_t index) {
    return REVIEW_GRAPH_MARGIN + (int)(((index + 1) * width_of(g, columns) - 1) / g->count);
}

/* Points fall to nothing in the last moves of every game, which would flatten all the other dips.
 */
static double lowest_of(const review_graph *g) {
    enum { LAST_MOVES = 3 };
    if (!str_equal(g->scale, "points") || g->count <= LAST_MOVES)
        return str_equal(g->scale, "exact") ? -1 : 0;
    double low = INFINITY;
    for (size_t i = 0; i < g->count - LAST_MOVES; i++)
        low = fmin(low, g->points[i].outlook);
    return floor(fmax(low, 0) * 0.95);
}

void review_graph_add(buffer *out, const review_graph *g, int columns, int rows, bool unicode) {
    size_t width = width_of(g, columns);
    graph_point *bars = mem_alloc(width, sizeof *bars);
    double low = lowest_of(g), high = fmax(low + 1, 1);
    for (size_t i = 0; i < width; i++) {
        bars[i] = bar_at(g, i, width);
        high = MAX(high, bars[i].outlook);
    }
    for (int row = rows; width && row-- > 0;) {
        add_axis(out, g, row ? high : low, row > 0, !row || row == rows - 1);
        for (size_t i = 0; i < width; i++) {
            double filled = ((bars[i].outlook - low) / (high - low) * rows - row) * 8 + 0.5;
            int part = (int)CLAMP(filled, row ? 0 : 1, 8);
            buffer_add(out, bars_cell(part, unicode));
        }
        buffer_add(out, "\n");
    }
    buffer_print(out, "%*s", REVIEW_GRAPH_MARGIN, "");
    for (size_t i = 0; i < width; i++)
        buffer_append(out, &bars[i].sign, 1);
    free(bars);
}
