#include "host/site/guests/travellers.h"

#include "host/clients/request.h"
#include "host/site/shared/messages.h"

#include <stdlib.h>

traveller *traveller_of(parlor_client *client) {
    if (client->traveller)
        return client->traveller;
    traveller *v = client->traveller = mem_alloc(1, sizeof *v);
    *v = (traveller){.site = client->core->site, .client = client};
    dossier_make(&v->dossier, client);
    TAILQ_INIT(&v->held);
    TAILQ_INSERT_TAIL(&v->site->travellers, v, in_site);
    return v;
}

void visit_end(visit *ended) {
    if (!ended)
        return;
    traveller *v = ended->traveller;
    *(v->stay == ended ? &v->stay : &v->attempt) = NULL;
    message_send(v->site, ended->key.host, VISIT_ENDS, ended->key.number, NULL);
    index_remove(&v->site->visits, &ended->key);
    free(ended);
}

void traveller_free(traveller *v) {
    visit_end(v->attempt);
    visit_end(v->stay);
    if (v->request)
        request_close(v->request);
    clients_wake(&v->held);
    TAILQ_REMOVE(&v->site->travellers, v, in_site);
    v->client->traveller = NULL;
    json_decref(v->refusal);
    free(v->command);
    free(v);
}

void traveller_come_home(traveller *v) {
    parlor_club *club = v->site->core->club;
    if (club && v->has_left)
        club->unpack(club, v->client, &v->dossier.baggage);
    traveller_free(v);
}

void traveller_leave_home(traveller *v) {
    parlor_club *club = v->site->core->club;
    if (v->has_left)
        return;
    v->has_left = true;
    dossier_make(&v->dossier, v->client);
    if (club)
        club->gone(club, v->client);
}

static visit *begin_visit(traveller *v, parlor_member host) {
    site *s = v->site;
    const parlor_client *client = v->client;
    visit *fresh = mem_alloc(1, sizeof *fresh);
    *fresh = (visit){.key = {.host = host, .number = ++s->visits_made}, .traveller = v};
    index_add(&s->visits, &fresh->key);
    json_t *given = dossier_to_json(&v->dossier);
    json_put(given, "flags", json_integer(client->flags));
    if (client->peer)
        json_put(given, "peer", json_safe_string(client->peer));
    message_send_json(s, host, VISIT_BEGINS, fresh->key.number, given);
    return fresh;
}

void traveller_ask(traveller *v, parlor_member host, errand why, const char *command) {
    char *copy = str_copy(command);
    free(v->command);
    v->command = copy;
    v->errand = why;
    json_decref(v->refusal);
    v->refusal = NULL;
    if (!v->stay || v->stay->key.host != host)
        v->attempt = begin_visit(v, host);
    message_send(v->site, host, VISIT_COMMAND, (v->attempt ? v->attempt : v->stay)->key.number,
                 copy, NULL);
}
