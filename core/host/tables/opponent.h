/* Makes the moves of computer seats, and of people who have turned autoplay on. */
#ifndef HOST_OPPONENT_H
#define HOST_OPPONENT_H

#include "host/tables/table.h"

/* Call whenever the position has changed: drops a reply to the old one, and thinks if it is a
 * computer's turn. */
void opponent_consider(table *t);

/* Goes on with autoplay that was waiting for a client that held. */
void opponent_nudge(table *t);

void opponent_stop(table *t);

/* Whether a computer seat has the turn at a live table. */
bool opponent_is_to_move(const table *t);

/* The `is_busy` of a live table's kind. */
bool opponent_keeps_waiting(const parlor_client *client);

#endif
