#include "sharing.h"

#include "people/accounts.h"
#include "races/running.h"
#include "results.h"
#include "waves.h"

/* A racer who has a table is known again by their seat there. */
void sharing_pack(parlor_club *self, parlor_client *client, parlor_baggage *baggage) {
    const member *m = member_find((club *)self, client);
    if (!m)
        return;
    baggage->device = m->device;
    baggage->is_portable = m->wish != NULL;
    if (m->wish)
        PRINT(baggage->pursuit, "pair %s", m->wish->asked);
    else if (m->race)
        PRINT(baggage->pursuit, "%s %s",
              m->racer && m->race->state < RACE_RUNNING ? "join" : "watch", m->race->code);
}

void sharing_unpack(parlor_club *self, parlor_client *client, const parlor_baggage *baggage) {
    if (baggage->device)
        accounts_take_in(member_of((club *)self, client), baggage->device);
}

/* Whatever the other hosts say meanwhile is missed, so all members are checked afterwards. */
void sharing_cut_off(parlor_club *self) {
    club *c = (club *)self;
    races_let_go(c);
    json_object_clear(c->far_seekers);
    c->orders = -1;
    c->was_cut_off = true;
}

void sharing_hear(parlor_club *self, parlor_member from, const char *news) {
    club *c = (club *)self;
    json_t *heard = json_loads(news, 0, NULL);
    if (json_object_get(heard, "seekers"))
        waves_hear(c, from, heard);
    else if (json_object_get(heard, "dismissed"))
        accounts_hear(c, heard);
    else if (json_object_get(heard, "for"))
        results_hear_of_other(c, heard);
    json_decref(heard);
}

void sharing_adopt(parlor_club *self, const parlor_orphan *orphan) {
    json_t *stored = json_loads(orphan->facts, 0, NULL);
    races_adopt((club *)self, orphan->code, stored);
    json_decref(stored);
}
