/* Takes a seat back, by its token or its account. If the game sleeps, it is first fetched from the
 * disk, off the loop. */
#ifndef HOST_WAKING_H
#define HOST_WAKING_H

#include "host/tables/table.h"

/* The client gets the seat, now or later, or is told why not. */
void waking_rejoin(parlor_client *client, const char *token);

/* The same by its table's code. Calls `otherwise` if the client's account has no seat there. */
void waking_reclaim(parlor_client *client, const char *code,
                    void (*otherwise)(parlor_client *client, const char *code));

/* Brings a game back with its seats held, unless it is at a table already. */
void waking_by_id(core *c, const char *id);

#endif
