/* Help that is taken in a replay is help in the game itself, if that can still be played on. */
#ifndef HOST_PRACTISING_H
#define HOST_PRACTISING_H

#include "host/tables/table.h"

/* Makes the game that a replay shows practice, if it is an unfinished one of this user's. Blocks.
 * Returns 0, or PARLOR_EFAIL if it cannot be marked. */
int practising_mark(table *replay, parlor_error *error);

#endif
