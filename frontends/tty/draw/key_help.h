/* Telling the user which keys work right now. `abilities` are as in abilities.h. */
#ifndef TTY_KEY_HELP_H
#define TTY_KEY_HELP_H

#include "kit/base/buffer.h"
#include "kit/present/keymap.h"
#include "terminal/canvas.h"

/* The most useful keys in one row, and those left over in a second if `rows` has one. Returns the
 * rows that it took. */
int key_help_draw(area rows, const palette *p, const keymap *map, uint32_t abilities);

/* Appends all of them, a line each. */
void key_help_add_all(buffer *out, const keymap *map, uint32_t abilities);

#endif
