/* A table that shows one at another host, and looks to frontends like any hosted one. If its owner
 * goes, it is **stranded** until the next owner opens a stream under the same code, so those who
 * are at it need not move. */
#ifndef HOST_RELAYED_H
#define HOST_RELAYED_H

#include "host/site/shared/messages.h"

/* For the messages of a stream. */
void relayed_receive(site *s, const message *m);

/* By the number of its stream; or NULL. */
table *relayed_find(const site *s, parlor_member owner, uint64_t number);

/* Takes the clocks and the names from a `state` that the owner has made. */
void relayed_take_position(table *t, const char *line);

/* Those of a host that has gone, or with 0 all. */
void relayed_strand(site *s, parlor_member owner);

/* A stranded table that shows what this host's own table does. */
table *relayed_stand_in(site *s, const table *hosted);

#endif
