/* A table of `parlor serve`, and the referee there: what becomes of a game when a player leaves,
 * stays away or stops moving. */
#ifndef HOST_HOSTED_H
#define HOST_HOSTED_H

#include "host/kinds/seats.h"

/* A table for that game, whose seats are vacant or the computer's. */
table *hosted_open(core *c, const char *name, const setup *s);

/* Tells those who are there why. */
void hosted_close(table *t, const char *why);

/* Ends the game in progress against a seat, if it has got far enough to count. */
void hosted_concede(table *t, int seat, ending how);

/* Does that, and frees the seat, which may close the table. Returns false instead if the end of the
 * game has first to be stored. */
bool hosted_unseat(table *t, int seat);

/* Whether a client may play under those terms. If not, it has been told why. */
bool hosted_admits(parlor_client *client, const parlor_terms *terms);

/* The `rights` and `seat` of its kind. They also suit a table that relays a hosted one. */
uint32_t hosted_rights(const parlor_client *client);
int hosted_seat(const parlor_client *client);

#endif
