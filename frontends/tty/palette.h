/* A theme as this terminal can show it. The terminal's own colours are never redefined. */
#ifndef TTY_PALETTE_H
#define TTY_PALETTE_H

#include "theme.h"

#include <curses.h>

typedef struct style {
    attr_t attributes;
    short pair;
} style;

typedef struct surface {
    style face;  /* with text on it */
    style blank; /* without: naming no text colour halves the bytes that select it */
    style edge;  /* half a row of it against what lies behind; only if `solid` */
} surface;

typedef struct palette {
    bool solid;   /* there are colours enough to paint the board; otherwise it is ruled */
    bool unicode; /* arrows and half blocks can be shown */
    style plain, strong, quiet, warning;
    style title, counter, good, bad, question;
    surface board, empty;
    surface tiles[THEME_RANKS];
} palette;

/* Needs an open display. */
void palette_make(palette *p, const theme *t);

/* The look of a tile of any rank from 1 up. */
const surface *palette_tile(const palette *p, int rank);

#endif
