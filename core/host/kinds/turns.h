/* A client's move at a table where the game is played: a local one or a hosted one. */
#ifndef HOST_TURNS_H
#define HOST_TURNS_H

#include "host/tables/table.h"

/* Makes the move, or tells the client why it is not possible. */
void turn_take(parlor_client *client, parlor_move move);

#endif
