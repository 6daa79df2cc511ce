#include "club/rating_graph.h"

#include "kit/teaching/bars.h"

#include <math.h>

enum { AXIS_WIDTH = 6, EIGHTHS = 8, WIDEST_BAR = 6 };

static double rating_at(const json_t *history, size_t index) {
    return CLAMP(json_number_value(json_array_get(json_array_get(history, index), 1)), -999, 9999);
}

static void draw_bar(area column, const palette *p, int eighths) {
    for (int row = column.height - 1; eighths > 0; row--, eighths -= EIGHTHS)
        canvas_fill(area_row(column, row), p->accent, bars_cell(eighths, p->unicode));
}

void rating_graph_draw(area where, const palette *p, const json_t *history) {
    size_t count = json_array_size(history);
    double low = rating_at(history, 0), high = low;
    for (size_t i = 1; i < count; i++) {
        low = fmin(low, rating_at(history, i));
        high = fmax(high, rating_at(history, i));
    }
    char text[16];
    PRINT(text, "%4.0f", high);
    canvas_text(where, ALIGN_LEFT, p->quiet, text);
    PRINT(text, "%4.0f", low);
    canvas_text(area_row(where, where.height - 1), ALIGN_LEFT, p->quiet, text);
    area bars = area_after(where, AXIS_WIDTH);
    bars.width = (int)MIN((size_t)MAX(bars.width, 0), count * WIDEST_BAR);
    for (int x = 0; x < bars.width; x++) {
        /* Each column has the last game of its share, so the last one has the rating of today. */
        size_t index = ((size_t)(x + 1) * count - 1) / (size_t)bars.width;
        double share = (rating_at(history, index) - low) / fmax(high - low, 1);
        draw_bar((area){bars.top, bars.left + x, bars.height, 1}, p,
                 1 + (int)lround(share * (bars.height * EIGHTHS - 1)));
    }
}
