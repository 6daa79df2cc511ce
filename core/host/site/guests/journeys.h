/* Where a traveller's commands go, and how it finds its way back when a host has gone. */
#ifndef HOST_JOURNEYS_H
#define HOST_JOURNEYS_H

#include "host/site/guests/travellers.h"

/* For each command on a site. Returns false if it is to run here. */
bool traveller_takes(parlor_client *client, const char *word, bool changes_game);

/* Has a client's command, which has that request, run at another host. */
void journey_begin(parlor_request *request, parlor_member host);

/* Begins its next errand if it has none, or else lets its own commands go on. It may be freed. */
void journey_go_on(traveller *v);

/* The `summon` of parlor_peers, for a client of this host's own. */
void journey_summon(parlor_client *client, parlor_member host);

/* Its stay is no more. It stays where it is, until `journey_go_on` takes it back. */
void journey_strand(traveller *v);

/* Ends its visits to a host that has gone, or with 0 to all. */
void journey_lose_host(traveller *v, parlor_member host);

#endif
