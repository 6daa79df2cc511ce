/* The club's regular round. It notes that the host is alive, wakes sleeping games that are about to
 * run out, and looks for what `parlor admin` has done. */
#ifndef CLUB_BEAT_H
#define CLUB_BEAT_H

#include "club.h"

void beat_start(club *c);

/* Notes for the last time that the host is alive. */
void beat_end(club *c);

/* The `downtime` of parlor_club. */
int64_t beat_downtime(parlor_club *self, int64_t since);

#endif
