/* Chance as a function of the seed and the move number, so that undo and resume need no generator
 * state. docs/protocol.md states the same formulas, and logs depend on them. */
#ifndef MATCH_CHANCE_H
#define MATCH_CHANCE_H

#include <parlor/game.h>

/* The number behind spawn `index`, from 0, of move `ply`; the opening is move 0. */
uint64_t chance_draw(uint64_t seed, uint64_t ply, uint64_t index);

/* The seed of the game after this one in a seeded run. */
uint64_t chance_next_seed(uint64_t seed);

/* The draws that give one outcome: those whose remainder by `total` is in [first, first + count).
 */
typedef struct odds {
    uint32_t first;
    uint32_t count;
    uint32_t total;
} odds;

bool odds_hit(odds o, uint64_t draw);

/* Both need a state in which chance is to act. An impossible spawn has a count of 0. */
parlor_spawn chance_pick(const parlor_game *game, const void *state, uint64_t draw);
odds chance_odds(const parlor_game *game, const void *state, parlor_spawn spawn);

/* Lets chance act for as long as it has the turn. Returns the last spawn, or one of weight 0. */
parlor_spawn chance_settle(const parlor_game *game, void *state, uint64_t seed, uint64_t ply);

#endif
