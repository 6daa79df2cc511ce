/* A titled page in the middle of the window, and text that scrolls inside one. */
#ifndef TTY_PANEL_H
#define TTY_PANEL_H

#include "terminal/canvas.h"

/* The columns that a panel gets when it asks for `wanted`. */
int panel_width(int wanted);

/* Draws the title, and a remark and the keys below. Returns the room between, at most `wanted`. */
area panel_draw(const palette *p, extent wanted, const char *title, const char *remark,
                const char *keys);

/* Where such a panel has its title. */
area panel_title_row(extent wanted);

/* A panel of wrapped text from row `*first` on, which is brought into range. */
void panel_draw_text(const palette *p, const char *title, const char *text, int *first);

#endif
