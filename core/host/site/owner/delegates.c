#include "host/site/owner/delegates.h"

#include "host/site/owner/streams.h"
#include "host/site/shared/dossier.h"
#include "host/tables/attendance.h"

#include <stdlib.h>
#include <string.h>

typedef struct delegate {
    keyed key;
    site *site;
    parlor_client *client;
    table *streamed;
    dossier sent;
    bool is_asked; /* its guest waits for the end of a command */
} delegate;

static void send_dossier(delegate *d) {
    dossier now;
    dossier_make(&now, d->client);
    if (same_bytes(&now, &d->sent, sizeof now))
        return;
    memcpy(&d->sent, &now, sizeof now);
    message_send_json(d->site, d->key.host, GUEST_DOSSIER, d->key.number, dossier_to_json(&now));
}

/* The new stream is there before the guest comes to it, and the old one until they have left. */
static void on_moved(delegate *d) {
    table *from = d->streamed, *to = d->client->table;
    d->streamed = to && to->hosting ? to : NULL;
    uint64_t number = d->streamed ? stream_join(d->site, to, d->key.host) : 0;
    send_dossier(d);
    message_send_number(d->site, d->key.host, GUEST_MOVED, d->key.number, number);
    if (from)
        stream_leave(d->site, from, d->key.host);
}

static void on_event(void *user, const parlor_event *event) {
    delegate *d = user;
    if (event->shared)
        return;
    if (event->type == PARLOR_EVENT_MOVED) {
        on_moved(d);
        return;
    }
    if (d->streamed)
        streams_update(d->site, d->streamed);
    send_dossier(d);
    if (event->type == PARLOR_EVENT_STATE) {
        message_send(d->site, d->key.host, GUEST_STATE, d->key.number, event->line, NULL);
    } else if (event->line) {
        message_send(d->site, d->key.host, GUEST_REPLY, d->key.number, event->name, event->line,
                     event->text, event->fleeting ? "fleeting" : "", NULL);
    } else if (event->type == PARLOR_EVENT_READY && d->is_asked) {
        d->is_asked = false;
        message_send(d->site, d->key.host, GUEST_READY, d->key.number, NULL);
    }
}

/* Its address counts for quotas of tables here. Its connection and rate count at its own host. */
static void admit(site *s, const message *m) {
    json_t *given = json_loads(m->fields[0], 0, NULL);
    delegate *d = mem_alloc(1, sizeof *d);
    *d = (delegate){.key = {.host = m->from, .number = m->number}, .site = s};
    parlor_client *client = d->client =
        client_connect(s->core, (uint32_t)json_number_at(given, "flags"), on_event, d);
    client->delegate = d;
    client->greeted = true;
    client->peer = json_object_get(given, "peer") ? str_copy(json_text_at(given, "peer")) : NULL;
    dossier brought;
    dossier_from_json(&brought, given);
    dossier_apply(&brought, client);
    if (s->core->club)
        s->core->club->unpack(s->core->club, client, &brought.baggage);
    index_add(&s->delegates, &d->key);
    json_decref(given);
}

static void dismiss(void *item) {
    delegate *d = item;
    if (d->streamed)
        stream_leave(d->site, d->streamed, d->key.host);
    client_disconnect(d->client);
    d->client->delegate = NULL;
    index_remove(&d->site->delegates, &d->key);
    free(d);
}

void delegates_dismiss(site *s, parlor_member host) {
    index_visit(&s->delegates, host, dismiss);
}

/* A host that is stopping takes no command. The guest's own runs it again at the next owner. */
void delegates_receive(site *s, const message *m) {
    delegate *d = index_find(&s->delegates, m->from, m->number);
    if (!d && m->type == VISIT_BEGINS)
        admit(s, m);
    else if (d && m->type == VISIT_COMMAND)
        d->is_asked = client_submit(d->client, m->fields[0], strlen(m->fields[0])) == 0;
    else if (d && m->type == VISIT_BRIEF && d->streamed)
        d->streamed->kind->brief(d->client);
    else if (d && m->type == VISIT_ENDS)
        dismiss(d);
}

void delegate_send_on(parlor_client *client, parlor_member host) {
    delegate *d = client->delegate;
    d->is_asked = false;
    message_send_number(d->site, d->key.host, GUEST_SENT_ON, d->key.number, host);
}

void delegate_summon(parlor_client *client, parlor_member host) {
    const delegate *d = client->delegate;
    message_send_number(d->site, d->key.host, GUEST_SUMMONED, d->key.number, host);
}
