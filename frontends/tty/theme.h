/* A look, in full colour. The palette fits it to the terminal and picks legible text for it. */
#ifndef TTY_THEME_H
#define TTY_THEME_H

#include "colour.h"

enum { THEME_RANKS = 20 };

typedef struct theme {
    rgb dark_text;
    rgb light_text;
    rgb board;
    rgb empty;
    rgb title;
    rgb counter;
    rgb good;
    rgb bad;
    rgb question;
    rgb tiles[THEME_RANKS]; /* from rank 1 */
} theme;

extern const theme classic_theme;

#endif
