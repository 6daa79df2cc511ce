/* Races that have begun, so that they outlast a restart and their results have an address. */
#ifndef CLUB_RACES_STORE_H
#define CLUB_RACES_STORE_H

#include "store/store.h"

/* The operand is the code. Given `race`, and `standings` once they are final. */
extern const chore chore_save_race;

/* The operand is the code. Finds the same two of a race that is over, and its `voids`. It refuses
 * any other code. */
extern const chore chore_find_race;

/* Given a `race`. Finds the numbers of its racers who are banned or whose games are void. */
extern const chore chore_race_voids;

/* The operand is the code. Finds the `score`, `milestone` and `done` of each game, by id. */
extern const chore chore_race_games;

/* The `race` of each one that is not over. */
json_t *races_unfinished(store *s);

#endif
