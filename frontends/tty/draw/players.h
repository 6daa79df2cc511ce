/* Who plays a game for two: their names, ratings and clocks. */
#ifndef TTY_PLAYERS_H
#define TTY_PLAYERS_H

#include "terminal/canvas.h"
#include "ticker.h"

typedef struct players {
    const parlor_table *table; /* which has a game */
    int seat;                  /* the user's, or -1 */
    const json_t *ratings;     /* the `ratings` line of this game, or NULL */
    const palette *palette;
    ticker *ticker;
} players;

/* Whoever is to move stands out, in the colours of their pieces. Long names widen the row. */
void players_draw(const players *p, area row);

/* The clocks alone, for a small window. Returns false if the game has none. */
bool players_draw_clocks(const players *p, area row);

/* Appends "ann 1662? (+162), bob 1338? (-162)" once a rated game has ended. */
void players_add_changes(const parlor_table *table, const json_t *ratings, buffer *out);

#endif
