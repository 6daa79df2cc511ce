/* A table that waits for the second player of a slow game may wait for days. It has no log yet, so
 * the club keeps it through a restart. */
#ifndef CLUB_INVITATIONS_H
#define CLUB_INVITATIONS_H

#include "people/members.h"

/* For someone who has sat down. */
void invitations_note(member *m, const parlor_table *t);

/* For each event of a hosted table. */
void invitations_hear(club *c, const parlor_event *event);

void invitations_restore(club *c, const json_t *stored);

#endif
