/* Telling the user which keys work right now. `abilities` are as in abilities.h. */
#ifndef TTY_HINTS_H
#define TTY_HINTS_H

#include "canvas.h"
#include "kit/base/buffer.h"

/* As many as fit in the row. */
void hints_draw(area row, const palette *p, uint32_t abilities);

/* Appends all of them, a line each. */
void hints_explain(buffer *out, uint32_t abilities);

#endif
