/* A recorded game that runs beside the one at a table, for its player to race. It sets off with the
 * player's first move, and the two are shown as `standings`. */
#ifndef HOST_PACER_H
#define HOST_PACER_H

#include "host/tables/table.h"

/* For the game with that id, which is at the table or about to begin there. Empties `recorded`. */
void pacer_start(table *t, const char *id, tape *recorded);

/* Call after each step at the table. */
void pacer_follow(table *t);

void pacer_stop(table *t);

#endif
