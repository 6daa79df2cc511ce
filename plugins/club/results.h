/* Follows the host's tables: has results counted, and tells players what comes of them. */
#ifndef CLUB_RESULTS_H
#define CLUB_RESULTS_H

#include "people/members.h"

/* For each event of a hosted table. */
void results_hear(club *c, const parlor_event *event);

/* For someone who has come to a table. */
void results_brief(member *m, const parlor_table *t);

/* Has the store take the ledger's games, before long. */
void results_take_soon(club *c);

/* For what another host of the site has to tell an account. */
void results_hear_of_other(club *c, json_t *news);

#endif
