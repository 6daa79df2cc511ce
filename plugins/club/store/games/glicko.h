/* Glicko-2, as Mark Glickman describes it in "Example of the Glicko-2 system". */
#ifndef CLUB_GLICKO_H
#define CLUB_GLICKO_H

#include <stddef.h>

typedef struct glicko {
    double rating, deviation, volatility;
} glicko;

#define GLICKO_NEWCOMER ((glicko){1500, 350, 0.06})

/* A rating whose deviation is above this is provisional. */
#define GLICKO_SETTLED 110

typedef struct glicko_game {
    glicko opponent;
    double score; /* 1, 0.5 or 0 */
} glicko_game;

/* After one rating period with these games, of which there is at least one. */
glicko glicko_update(glicko player, const glicko_game *games, size_t count);

/* After that many periods without a game. */
glicko glicko_rest(glicko player, double periods);

#endif
