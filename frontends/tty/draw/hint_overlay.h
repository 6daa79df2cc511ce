/* A hint, or a review's verdict on a move, drawn over the board and in the row above it. */
#ifndef TTY_HINT_OVERLAY_H
#define TTY_HINT_OVERLAY_H

#include "draw/layout.h"
#include "terminal/canvas.h"

#include "kit/base/json.h"

typedef struct hint_overlay {
    const layout *layout;
    const palette *palette;
    const parlor_view *view;
    area caption; /* without height if the row is needed for something else */
} hint_overlay;

/* Every move, and how it compares with the best. */
void hint_overlay_draw(const hint_overlay *c, const json_t *hint);

/* A word on the cell of a move, if it has one. */
void hint_overlay_mark_cell(const hint_overlay *c, const json_t *move, style look,
                            const char *word);

/* What the review says of the move about to be made from `position`, if there is one. */
void hint_overlay_draw_verdict(const hint_overlay *c, const json_t *review, size_t position);

#endif
