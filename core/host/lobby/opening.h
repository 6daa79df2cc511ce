/* Opening hosted tables: for a new game, or for one that comes back from the disk. */
#ifndef HOST_OPENING_H
#define HOST_OPENING_H

#include "host/tables/plan.h"
#include "host/tables/saved.h"

/* Seats the guests at a new table, the first on the plan's own side. It counts against the first
 * one's quotas, unless it is part of a race. A seed makes it practice, unless a service has dealt
 * it. Returns 0, PARLOR_EINVAL or PARLOR_EFULL. */
int opening_for(parlor_client *const *guests, size_t count, const plan *p, bool is_dealt,
                parlor_error *error);

/* Opens a table whose seats are all vacant or the computer's. */
table *opening_waiting(core *c, const char *code, const plan *p);

/* Opens a table at which an account is away, and waits for a second player. */
void opening_invite(core *c, const char *code, const plan *p, const char *account,
                    const char *name);

/* Gives a guest the free seat of a table, and begins its game. */
void opening_join(parlor_client *client, table *t);

/* Opens a table for a saved game, with its seats held. It counts against the quotas of `opener`,
 * unless that is NULL. Returns NULL if they have no room. */
table *opening_restore(core *c, saved_game *g, const parlor_client *opener, parlor_error *error);

#endif
