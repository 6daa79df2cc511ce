/* Many games of 2048 at once. Nothing is allocated or remembered here: the caller owns all memory,
 * and parlor_gym/native.py repeats these structs. A cell holds its tile's exponent, or 0. */
#ifndef GYM_GAMES_H
#define GYM_GAMES_H

#include <stdbool.h>
#include <stdint.h>

#define EXPORTED __attribute__((visibility("default")))

enum {
    BLOCK = 32, /* every array has room for a multiple of so many games */
    MOST_CELLS = 64,
    MOVES_A_WORD = 32,
};

typedef struct rules {
    int32_t size;                /* from 3 to 8 */
    bool twos;                   /* only 2s appear, and 2048 ends the game */
    bool portably;               /* leave AVX2 unused, which changes no result */
    uint8_t opening[MOST_CELLS]; /* all 0 to begin with two tiles by chance */
} rules;

/* One game from its beginning. */
typedef struct episode {
    uint64_t seed;
    uint64_t moves;
    uint64_t steps; /* illegal ones too */
} episode;

typedef struct games {
    rules rules;
    uint64_t count, room;
    uint64_t most_steps; /* after which a game is truncated */

    const uint64_t *actions; /* left, right, up or down, from 0 */
    uint8_t *boards;
    int8_t *masks; /* four for each game: 1 where that action is legal */
    double *rewards;
    int64_t *scores;
    bool *terminated, *truncated;
    uint8_t *spawns; /* the cell of the latest new tile */

    /* A game keeps its present episode and the one before, in two slots that take turns. Slot s of
     * game i is at s * room + i, and word w of its moves is 2 * room * w further on in `moves`. */
    uint8_t *slots;
    episode *episodes;
    uint8_t (*openings)[MOST_CELLS];
    uint64_t *moves; /* two bits each, the first lowest */
} games;

/* Begins each game that is `chosen` anew, with its seed and that opening. */
EXPORTED void games_deal(const games *g, const bool *chosen, const uint64_t *seeds,
                         const uint8_t opening[MOST_CELLS]);

/* Makes each game's action. With `renews`, a game that had ended is instead begun anew, with the
 * seed that follows its own. `moves` must have room for one more than this last returned, which is
 * the most moves of any game. Returns -1 with nothing changed if an action is above 3. */
EXPORTED int64_t games_step(const games *g, bool renews);

/* The seed of the game that follows in a seeded run. */
EXPORTED uint64_t games_next_seed(uint64_t seed);

typedef struct playouts {
    uint64_t count;
    uint64_t seed; /* game i has this one plus i */
    int64_t *scores, *moves;
    uint8_t *boards; /* as they ended */
} playouts;

/* Plays whole games, with each move drawn evenly from the legal ones. */
EXPORTED void games_play_out(const rules *r, const playouts *p);

#endif
