/* Takes a seat back by its token. If the game sleeps, it is first fetched from the disk, off the
 * loop. */
#ifndef HOST_WAKING_H
#define HOST_WAKING_H

#include "host/tables/table.h"

/* The client gets the seat, now or later, or is told why not. */
void waking_rejoin(parlor_client *client, const char *token);

#endif
