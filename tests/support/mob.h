/* Dozens of guests of one host, on sockets and WebSockets, who do what a seed tells them to: they
 * play, watch, dawdle, drop out, come back, resign, leave and ask for rematches. */
#ifndef SUPPORT_MOB_H
#define SUPPORT_MOB_H

#include "support/test.h"

/* What the guests have seen so far. */
typedef struct testimony {
    json_t *overs;     /* every `over`, once for each guest who got it */
    json_t *cut_short; /* by id, games that a host left unfinished: the most each can have scored */
    size_t answers;
    size_t overs_in_tabs, overs_on_sockets;
    size_t decided, resignations, forfeits, rematches, rejoins, wakes, undos;
} testimony;

typedef struct mob mob;

NEVER_NULL mob *mob_gather(uint64_t seed);
NEVER_NULL const testimony *mob_testimony(const mob *m);

/* From now on they come to this host, which must have a socket and a site. */
void mob_send_to(mob *m, const process *host);

/* Lets those act whose time has come, and reads what has arrived. Fails the test if the host hangs
 * up on a guest or leaves a command unanswered. */
void mob_stir(mob *m);

/* The host has stopped: they read what it had still sent, and hang up. */
void mob_lose_host(mob *m);

#endif
