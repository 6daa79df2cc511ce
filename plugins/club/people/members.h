/* What the club knows of a client, from its first command to the club until it has gone. */
#ifndef CLUB_MEMBERS_H
#define CLUB_MEMBERS_H

#include "club.h"

struct member {
    parlor_client *client; /* first, so that it is its own key */
    club *club;
    TAILQ_ENTRY(member) in_club;
    int64_t device; /* 0 for a guest */

    bool awaits_ratings; /* so that asking for the state again and again piles up no errands */

    struct wish *wish; /* while it seeks an opponent */
    TAILQ_ENTRY(member) in_seekers;

    race *race; /* that it takes part in or watches */
    int racer;  /* its number there, or 0 */
    TAILQ_ENTRY(member) in_audience;
    uint64_t told_roster, told_standings; /* the versions that it has been sent */
};

member *member_of(club *c, parlor_client *client);
member *member_find(const club *c, parlor_client *client); /* or NULL */
void member_free(member *m);

/* "" for a guest. */
static inline const char *member_account(const member *m) {
    return m->club->hosting->account(m->client);
}

/* Its address as the caps count it. */
const char *member_address(const member *m);

/* The table at which it has a seat in an unfinished game, or NULL. */
const parlor_table *member_playing_at(const member *m);

/* Refuses and returns false if going to another table now would lose it a game. */
bool member_require_free(const member *m, parlor_request *request);

#endif
