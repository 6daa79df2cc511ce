/* Drawing on the next frame. Text is UTF-8 from anywhere: what is unsafe, or what the locale
 * cannot show, comes out as '?'. */
#ifndef TTY_CANVAS_H
#define TTY_CANVAS_H

#include "terminal/area.h"
#include "terminal/palette.h"

typedef enum alignment { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } alignment;

int canvas_width(const char *text);

/* `glyph` is one character, one column wide. */
void canvas_fill(area where, style look, const char *glyph);

/* Writes on the first row of `where`, cutting what does not fit. Returns the columns taken. */
int canvas_text(area where, alignment align, style look, const char *text);

/* Fills a row and centres `text` on it, or `brief` if that does not fit. */
void canvas_strip(area row, style look, const char *text, const char *brief);

/* The rows that `text` takes when it is wrapped. */
int canvas_count_rows(const char *text, int width);

/* Wraps `text` from `row` of `where` on, which may be negative. What lies outside is left out. */
void canvas_wrapped(area where, int row, alignment align, style look, const char *text);

/* Wraps and centres `text`. If it is too long, its last rows are the ones shown. */
void canvas_paragraph(area where, style look, const char *text);

#endif
