/* A table's events on their way to the other hosts: once to each host that has anyone at it. */
#ifndef HOST_STREAMS_H
#define HOST_STREAMS_H

#include "host/site/shared/site.h"

/* A delegate from that host comes to a hosted table, or goes. The first to come opens the stream,
 * whose number this returns. */
uint64_t stream_join(site *s, table *t, parlor_member host);
void stream_leave(site *s, table *t, parlor_member host);

/* Sends the seating, if that has changed. */
void streams_update(site *s, table *t);

/* For each event that services hear. */
void streams_hear(site *s, const parlor_event *event);

#endif
