/* Finds opponents. Those who want the same are looked at in waves, and the nearest ratings meet.
 * The gap that is accepted widens as they wait, so that nobody waits long while anybody is there.
 *
 * On a site, hosts tell each other who seeks. Of two who suit each other at different hosts, the
 * later one is summoned to the other's, where the next wave pairs them. So two are only ever seated
 * by a host that has them both, and news that is out of date costs no more than time. */
#ifndef CLUB_WAVES_H
#define CLUB_WAVES_H

#include "people/members.h"

typedef struct wish {
    char *asked; /* what followed `pair` */
    char *kind;  /* equal for those who want the same */
    char game[32];
    double rating;
    uint64_t since; /* by club_now */
    int64_t date;   /* the same, for other hosts */
    uint64_t summoned_at;
    bool has_offer;
} wish;

/* What `new` takes for that. Free it. */
char *wish_spell(const char *asked);

/* Call when a member has become a seeker. */
void waves_start(club *c);

/* Returns whether it was seeking. */
bool waves_withdraw(member *m);

/* For what another host has told of its seekers. */
void waves_hear(club *c, parlor_member from, json_t *news);

#endif
