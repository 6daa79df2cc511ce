/* What the tiles stand on and between: the board's ground, its lines and its coordinates. */
#ifndef TTY_RULING_H
#define TTY_RULING_H

#include "draw/layout.h"
#include "terminal/palette.h"

void ruling_draw(const layout *l, const palette *p, const parlor_view *view,
                 const parlor_details *details);

/* Gaps of one column are matched by gaps of half a row: each tile reaches into the row below. */
static inline bool has_thin_gaps(const layout *l, const palette *p) {
    return p->solid && p->unicode && l->gap.width == 1;
}

#endif
