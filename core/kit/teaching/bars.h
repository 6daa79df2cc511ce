/* Bar charts in text. Each appends whole lines. */
#ifndef KIT_BARS_H
#define KIT_BARS_H

#include "kit/base/buffer.h"

/* The columns of the axis on the left. */
enum { BARS_MARGIN = 9 };

typedef struct bar_chart {
    const double *values; /* from 0 up; NAN where there is no bar */
    size_t count;
    double top;               /* of the axis; 0 for the highest value */
    const char *first, *last; /* what stands below the two ends */
} bar_chart;

/* Upright bars, no wider than `columns` in all. If there are too many, the last ones are shown. */
void bars_add_upright(buffer *out, const bar_chart *chart, int columns, int rows, bool unicode);

/* How many bars there is room for. */
size_t bars_room(int columns);

/* One bar on its side, for a share from 0 to 1 of `columns`. It ends a line that has begun. */
void bars_add_level(buffer *out, double share, int columns, bool unicode);

/* One cell of an upright bar that is filled to so many eighths. */
const char *bars_cell(int eighths, bool unicode);

#endif
