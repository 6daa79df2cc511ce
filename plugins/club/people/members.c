#include "people/members.h"

#include "answers.h"

#include <search.h>
#include <stdlib.h>

static int by_client(const void *a, const void *b) {
    uintptr_t first = (uintptr_t)((const member *)a)->client,
              second = (uintptr_t)((const member *)b)->client;
    return (first > second) - (first < second);
}

member *member_find(const club *c, parlor_client *client) {
    void *const *node = tfind(&(member){.client = client}, &c->members_by_client, by_client);
    return node ? *node : NULL;
}

member *member_of(club *c, parlor_client *client) {
    member *m = member_find(c, client);
    if (m)
        return m;
    m = mem_alloc(1, sizeof *m);
    *m = (member){.client = client, .club = c};
    if (!tsearch(m, &c->members_by_client, by_client))
        abort();
    TAILQ_INSERT_TAIL(&c->members, m, in_club);
    return m;
}

void member_free(member *m) {
    club *c = m->club;
    c->signed_in -= m->device != 0;
    tdelete(m, &c->members_by_client, by_client);
    TAILQ_REMOVE(&c->members, m, in_club);
    free(m);
}

const char *member_address(const member *m) {
    const char *peer = m->club->host->peer(m->client);
    return peer ? peer : "";
}

const parlor_table *member_playing_at(const member *m) {
    const parlor_table *t = m->club->hosting->table_of(m->client);
    return t && t->game && t->standing.turn != PARLOR_NOBODY && m->club->host->seat(m->client) >= 0
               ? t
               : NULL;
}

bool member_require_free(const member *m, parlor_request *request) {
    const parlor_table *t = member_playing_at(m);
    bool opponent_waits = t && t->game->game->seats > 1 && !t->terms->days &&
                          t->seats[0].presence != PARLOR_COMPUTER &&
                          t->seats[1].presence != PARLOR_COMPUTER;
    if (!opponent_waits && !(t && *t->terms->race))
        return true;
    answer_error(m->club, request, "not-allowed", "finish or leave your game at table %s first",
                 t->name);
    return false;
}
