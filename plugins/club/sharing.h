/* The club on a site. Each host's club has the guests whose commands run there, and the races that
 * the host owns. These are the calls of parlor_club for that, where they are described. */
#ifndef CLUB_SHARING_H
#define CLUB_SHARING_H

#include "club.h"

void sharing_pack(parlor_club *self, parlor_client *client, parlor_baggage *baggage);
void sharing_unpack(parlor_club *self, parlor_client *client, const parlor_baggage *baggage);
void sharing_cut_off(parlor_club *self);
void sharing_hear(parlor_club *self, parlor_member from, const char *news);
void sharing_adopt(parlor_club *self, const parlor_orphan *orphan);

#endif
