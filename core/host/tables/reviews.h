/* Reviews of the game at a table. One is made for all who ask about the same game, a little at a
 * time, so that a short review does not wait for a long one. */
#ifndef HOST_REVIEWS_H
#define HOST_REVIEWS_H

#include "host/tables/table.h"

/* The client gets the reply, now or later. */
void review_ask(parlor_client *client, computer *coach);

/* Lets go of the table's review. Those who wait for it still get it. */
void review_forget(table *t);

#endif
