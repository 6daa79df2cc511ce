/* The counter "Best" beside a game for one: the player's best score with these options. */
#ifndef HOST_BEST_H
#define HOST_BEST_H

#include "host/tables/table.h"

/* Call when a game has begun or been continued, and after each move. */
void best_look_up(table *t);
void best_follow(table *t);

void best_forget(table *t);

/* As the counter shows it, or -1 if the game has none. */
int64_t best_known(const table *t);

#endif
