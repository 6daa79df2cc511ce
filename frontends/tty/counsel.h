/* The coach's advice, drawn over the board and in the row above it. */
#ifndef TTY_COUNSEL_H
#define TTY_COUNSEL_H

#include "canvas.h"

#include "kit/base/json.h"

typedef struct counsel {
    const layout *layout;
    const palette *palette;
    const parlor_view *view;
    area caption; /* without height if the row is needed for something else */
} counsel;

/* Every move, and how it compares with the best. */
void counsel_draw_hint(const counsel *c, const json_t *hint);

/* What the review says of the move about to be made from `position`, if there is one. */
void counsel_draw_verdict(const counsel *c, const json_t *review, size_t position);

#endif
