/* A client at a table: coming, going, and what it may do there. Every frontend's clients are judged
 * here and by the table's kind, and nowhere else. */
#ifndef HOST_ATTENDANCE_H
#define HOST_ATTENDANCE_H

#include "host/tables/table.h"

/* These are calls of parlor_host, where they are described. */
uint32_t client_allowed(const parlor_client *client);
int client_seat(const parlor_client *client);
void client_refresh(parlor_client *client);
void client_skip(parlor_client *client, uint64_t missed);
void client_hold(parlor_client *client, bool holding);
void client_disconnect(parlor_client *client);

/* Puts a client at another table, or at none, and tells it so. */
void client_move(parlor_client *client, table *to);

/* At a hosted table. */
void client_set_seat(parlor_client *client, int seat);

/* Frees those that have disconnected. */
void clients_reap(core *c);

/* For the kinds: the rights of whoever has a seat at a host. */
uint32_t rights_when_seated(const setup *s);

/* For the kinds: PARLOR_MAY_REVIEW once the game has ended. Reviewing one in progress would be a
 * hint that leaves no mark. */
uint32_t rights_when_ended(const table *t);

#endif
