#include "host/site/outage.h"

#include "host/clients/reply.h"
#include "host/clients/request.h"
#include "host/kinds/chairs.h"
#include "host/loop/notices.h"
#include "host/site/guests/journeys.h"
#include "host/site/guests/relayed.h"
#include "host/site/owner/delegates.h"
#include "host/tables/attendance.h"
#include "host/tables/closing.h"
#include "host/tables/publish.h"

#define IN_DOUBT                                                                                   \
    "the host has lost its database; once that is back, you will see whether this counts"
#define PAUSED "The host cannot reach its database. Play is paused, and so are the clocks."

/* Those who have something here that the site must bring back become travellers. */
static void strand_clients(site *s) {
    parlor_client *client;
    TAILQ_FOREACH (client, &s->core->clients, in_core) {
        dossier own;
        if (client->traveller)
            journey_lose_host(client->traveller, 0);
        else
            dossier_make(&own, client);
        if (!client->traveller && !*own.baggage.pursuit &&
            !(client->table && client->table->hosting))
            continue;
        journey_strand(traveller_of(client));
        client->traveller->was_cut_off = true;
    }
}

static void give_up_table(site *s, table *t) {
    int mover = play_give_up_storing(t);
    table *stand_in = relayed_stand_in(s, t);
    for (parlor_client *client; (client = TAILQ_FIRST(&t->clients));) {
        int seat = client->seat;
        client_set_seat(client, -1);
        client_move(client, client->traveller ? stand_in : NULL);
        if (!client->traveller)
            continue;
        client_set_seat(client, seat);
        client_refresh(client);
        if (seat >= 0 && seat == mover)
            reply_error(client, "unavailable", IN_DOUBT);
    }
    table_close(t);
}

static void answer_waiting(traveller *v) {
    parlor_client *client = v->request ? request_close(v->request) : NULL;
    v->request = NULL;
    if (client)
        reply_error(client, "unavailable", IN_DOUBT);
    clients_wake(&v->held);
}

void outage_begin(void *user) {
    site *s = user;
    core *c = s->core;
    s->self = 0;
    c->is_cut_off = true;
    notice_report(c, "cut off from the site; giving up %zu tables", c->table_count);
    delegates_dismiss(s, 0);
    relayed_strand(s, 0);
    strand_clients(s);
    if (c->club)
        c->club->cut_off(c->club);
    table *t;
    for (size_t slot = 0; (t = table_next(c, &slot));)
        if (t->hosting)
            give_up_table(s, t);
    traveller *v;
    TAILQ_FOREACH (v, &s->travellers, in_site)
        answer_waiting(v);
    for (size_t slot = 0; (t = table_next(c, &slot));)
        if (t->kind->is_relayed && !*t->note) {
            table_set_note(t, PAUSED);
            table_publish_news(
                t, json_pack("{ss ss ss}", "event", "paused", "table", t->name, "message", PAUSED),
                PAUSED);
        }
    site_wake_seekers(s);
}

static void go_on(site *s) {
    for (traveller *v = TAILQ_FIRST(&s->travellers), *next; v; v = next) {
        next = TAILQ_NEXT(v, in_site);
        if (v->client->listener)
            journey_go_on(v);
    }
}

void outage_end(void *user) {
    site *s = user;
    core *c = s->core;
    s->self = s->keeper->member(s->keeper);
    c->is_cut_off = false;
    notice_report(c, "part of the site again");
    go_on(s);
}

void outage_of_other(void *user, parlor_member host) {
    site *s = user;
    delegates_dismiss(s, host);
    relayed_strand(s, host);
    traveller *v;
    TAILQ_FOREACH (v, &s->travellers, in_site)
        journey_lose_host(v, host);
    go_on(s);
}
