#include "host/site/service.h"

#include "host/loop/services.h"
#include "host/site/finding.h"
#include "host/site/guests/answers.h"
#include "host/site/guests/journeys.h"
#include "host/site/guests/relayed.h"
#include "host/site/outage.h"
#include "host/site/owner/adoption.h"
#include "host/site/owner/delegates.h"
#include "host/site/owner/places.h"
#include "host/site/owner/streams.h"
#include "host/site/shared/messages.h"
#include "host/tables/closing.h"

#include <ctype.h>
#include <stdlib.h>

static void on_received(void *user, parlor_member from, const char *bytes, size_t length) {
    site *s = user;
    parlor_club *club = s->core->club;
    message m = message_read(from, bytes, length);
    if (islower(m.type))
        delegates_receive(s, &m);
    else if (isupper(m.type))
        answers_receive(s, &m);
    else if (m.type != CLUB_NEWS)
        relayed_receive(s, &m);
    else if (club)
        club->hear(club, from, m.fields[0]);
}

static const parlor_site_listener listener = {.joined = outage_end,
                                              .cut_off = outage_begin,
                                              .gone = outage_of_other,
                                              .received = on_received,
                                              .adopted = adoption_begin,
                                              .clashed = places_clash};

static void on_event(void *instance, const parlor_event *event) {
    streams_hear(instance, event);
    places_hear(instance, event);
}

static void on_client_gone(parlor_client *client) {
    if (client->traveller)
        traveller_free(client->traveller);
}

static void summon(parlor_client *client, parlor_member to) {
    (client->delegate ? delegate_summon : journey_summon)(client, to);
}

static void broadcast(parlor_peers *self, const char *news) {
    message_send((site *)self, 0, CLUB_NEWS, 0, news, NULL);
}

static parlor_site *keeper_of(parlor_peers *self) {
    return ((site *)self)->keeper;
}

static parlor_member member_of(parlor_peers *self) {
    return ((site *)self)->self;
}

static void publish(parlor_peers *self, const parlor_place *race) {
    keeper_of(self)->publish(keeper_of(self), race);
}

static void withdraw(parlor_peers *self, const char *code) {
    keeper_of(self)->withdraw(keeper_of(self), code);
}

static void list(parlor_peers *self, size_t count, parlor_listing_taker *take, void *user) {
    keeper_of(self)->list(keeper_of(self), false, 0, count, take, user);
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    core *c = ((const service *)host)->core;
    if (!c->site_keeper)
        return FAIL(error, "the postgres plugin lacks " PARLOR_SITE "; install Parlor again");
    site *s = *instance = c->site = mem_alloc(1, sizeof *s);
    *s =
        (site){.offered = {member_of, finding_for_club, summon, broadcast, publish, withdraw, list},
               .core = c,
               .host = host,
               .keeper = c->site_keeper,
               .self = c->site_keeper->member(c->site_keeper),
               .handles.loop = host->loop,
               .stranded = json_object()};
    TAILQ_INIT(&s->visits.all);
    TAILQ_INIT(&s->delegates.all);
    TAILQ_INIT(&s->relays.all);
    TAILQ_INIT(&s->travellers);
    TAILQ_INIT(&s->seeking);
    host_timer_open(&s->seeking_timer, &c->clock, &s->handles, site_wake_seekers, s);
    c->peers = &s->offered;
    c->client_gone = on_client_gone;
    s->keeper->listen(s->keeper, &listener, s);
    return 0;
}

static void on_closed(void *instance) {
    site *s = instance;
    const parlor_host *host = s->host;
    json_decref(s->stranded);
    free(s);
    host->stopped(host);
}

static void close_if_answered(site *s) {
    if (!s->questions)
        handles_close(&s->handles, on_closed, s);
}

/* The tables are handed over at once, while the frontends still take their leave. */
static void stop(void *instance) {
    site *s = instance;
    core *c = s->core;
    tables_put_aside(c);
    s->keeper->leave(s->keeper);
    while (!TAILQ_EMPTY(&s->travellers))
        traveller_free(TAILQ_FIRST(&s->travellers));
    delegates_dismiss(s, 0);
    relayed_strand(s, 0);
    places_forget(s);
    site_wake_seekers(s);
    host_timer_stop(&s->seeking_timer);
    c->site = NULL;
    c->peers = NULL;
    s->answered = close_if_answered;
    close_if_answered(s);
}

static const parlor_service calls = {
    .flags = PARLOR_SERVICE_LATE, .start = start, .event = on_event, .stop = stop};
const parlor_plugin site_plugin = {.kind = PARLOR_SERVICE, .name = "site", .service = &calls};
