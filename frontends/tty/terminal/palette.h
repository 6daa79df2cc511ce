/* A theme as this terminal can show it. The terminal's own colours are never redefined. */
#ifndef TTY_PALETTE_H
#define TTY_PALETTE_H

#include "kit/present/theme.h"

#include <curses.h>
#include <parlor/service.h>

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

    /* On the page, whose background erase() paints. */
    style plain, strong, quiet, warning, accent;
    /* Strips with a background of their own. `question` is also the neutral banner. */
    style title, counter, good, bad, question, selected;
    /* Black on white and the reverse, in every theme: for what a camera reads. */
    style paper, ink;
    /* Cells, each filled with its own background. */
    surface board, empty, cursor;
    surface pieces[PARLOR_MAX_SEATS], winning[PARLOR_MAX_SEATS];
    surface tiles[THEME_RANKS];

    const parlor_host *host;
    theme theme; /* the one in use, with its `name` */
} palette;

/* Takes up the theme that the settings name. Needs an open display. */
void palette_open(palette *p, const parlor_host *host);

/* Takes up the next theme, and remembers the choice. One that cannot be read is passed over with a
 * warning. */
void palette_cycle(palette *p);

/* The look of a tile of any rank from 1 up. */
const surface *palette_tile(const palette *p, int rank);

/* The look of any cell, the cursor aside. */
const surface *palette_cell(const palette *p, const parlor_cell *cell);

#endif
