/* Rectangles on the screen, in rows and columns from 0. */
#ifndef TTY_AREA_H
#define TTY_AREA_H

#include <stdbool.h>

/* One without height is not shown. */
typedef struct area {
    int top;
    int left;
    int height;
    int width;
} area;

typedef struct extent {
    int height;
    int width;
} extent;

static inline bool area_holds(area a, int row, int column) {
    return row >= a.top && row < a.top + a.height && column >= a.left && column < a.left + a.width;
}

static inline area area_after(area whole, int columns) {
    return (area){whole.top, whole.left + columns, whole.height, whole.width - columns};
}

static inline area area_row(area whole, int row) {
    return (area){whole.top + row, whole.left, 1, whole.width};
}

#endif
