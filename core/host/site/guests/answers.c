#include "host/site/guests/answers.h"

#include "host/clients/reply.h"
#include "host/clients/request.h"
#include "host/site/guests/journeys.h"
#include "host/site/guests/relayed.h"
#include "host/tables/attendance.h"
#include "host/tables/publish.h"
#include "kit/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_HOPS = 12 };

/* A client that is back at its table has no seat there until its delegate has sat down. */
static void take_dossier(traveller *v) {
    parlor_client *client = v->client;
    char token[SECRET_TEXT];
    PRINT(token, "%s", v->dossier.token);
    v->dossier = v->stay->dossier;
    dossier_apply(&v->dossier, client);
    if (v->errand == RETURNING && v->dossier.seat < 0)
        PRINT(v->dossier.token, "%s", token);
    else if (client->table && client->table->kind->is_relayed && client->seat != v->dossier.seat)
        client_set_seat(client, v->dossier.seat);
}

static void tell(parlor_client *client, const char *event, const char *key, const char *value,
                 const char *text) {
    client_reply(client, json_pack("{ss ss ss}", "event", event, key, value, "message", text),
                 text);
}

/* One who only goes to watch goes on looking for an opponent, but a race cannot come along. */
static void leave_for_good(traveller *v) {
    parlor_client *client = v->client;
    const parlor_baggage *had = &v->dossier.baggage;
    const char *words = v->command + strspn(v->command, " \t");
    bool watches = v->errand == OWN_COMMAND && strncasecmp(words, "watch", strlen("watch")) == 0;
    PRINT(v->pursuit, "%s", watches && had->is_portable ? had->pursuit : "");
    if (watches && *had->pursuit && !had->is_portable)
        tell(client, "ok", "race", strrchr(had->pursuit, ' ') + 1, "You have left the race.");
    if (watches && client->seat >= 0 && !*v->attempt->dossier.baggage.pursuit)
        reply_left(client, client->table->name);
}

/* The attempt has led to a table, or with NULL to something in the club. */
static void settle(traveller *v, table *to) {
    parlor_client *client = v->client;
    traveller_leave_home(v);
    if (v->errand != RETURNING)
        leave_for_good(v);
    visit_end(v->stay);
    v->stay = v->attempt;
    v->attempt = NULL;
    v->is_stranded = false;
    char left[PARLOR_NAME];
    PRINT(left, "%s", client->table && !to ? client->table->name : "");
    bool keeps_seat = client->seat >= 0;
    if (client->table != to)
        client_move(client, to);
    take_dossier(v);
    if (*left)
        reply_away(client, left, keeps_seat);
    if (to && v->errand == RETURNING && v->was_cut_off)
        tell(client, "resumed", "table", to->name, "The database is back, and play goes on.");
}

static void on_dossier(visit *from, const char *text) {
    traveller *v = from->traveller;
    json_t *object = json_loads(text, 0, NULL);
    dossier_from_json(&from->dossier, object);
    json_decref(object);
    if (from == v->stay)
        take_dossier(v);
    else if (*from->dossier.baggage.pursuit)
        settle(v, NULL);
}

static void on_moved(visit *from, table *to) {
    traveller *v = from->traveller;
    if (from == v->attempt && to)
        settle(v, to);
    else if (from == v->stay && v->client->table != to)
        client_move(v->client, to);
}

static void on_reply(traveller *v, const message *m) {
    const char *name = m->fields[0], *text = m->fields[1];
    if (v->errand > OWN_COMMAND && str_equal(name, "error")) {
        json_decref(v->refusal);
        v->refusal = json_loads(text, 0, NULL);
    }
    if ((v->errand > OWN_COMMAND && choice_has("ok|error", name)) ||
        (v->errand == RETURNING && str_equal(name, "seat") && v->client->seat == v->seat_before))
        return;
    client_tell(v->client, &(parlor_event){.type = PARLOR_EVENT_REPLY,
                                           .table = (parlor_table *)v->client->table,
                                           .name = name,
                                           .line = text,
                                           .length = strlen(text),
                                           .text = m->fields[2],
                                           .fleeting = *m->fields[3]});
}

/* One who is taken back has missed nothing, and a bot might answer a `state` with a second move. */
static void on_state(const traveller *v, const char *text) {
    table *t = v->client->table;
    if (!t || !t->kind->is_relayed)
        return;
    relayed_take_position(t, text);
    if (t->shown.game &&
        (v->errand != RETURNING || v->was_cut_off || terms_have_clocks(t->shown.terms)))
        table_send_state(t, v->client);
}

static void lose_table(traveller *v) {
    parlor_client *client = v->client;
    json_t *ended = json_object_get(v->refusal, "ended");
    char *text = str_format("Table %s has closed: %s.", client->table->name,
                            ended ? json_text_at(v->refusal, "message") : "its host has gone");
    client_reply(client,
                 json_pack("{ss ss ss sO*}", "event", "closed", "left", client->table->name,
                           "message", text, "ended", ended),
                 text);
    free(text);
    client_move(client, NULL);
}

static void on_ready(traveller *v) {
    errand done = v->errand;
    bool may_pass = str_equal(json_text_at(v->refusal, "code"), "unavailable");
    v->errand = NO_ERRAND;
    visit_end(v->attempt);
    if (done == OWN_COMMAND) {
        request_close(v->request);
        v->request = NULL;
    }
    if (done == RETURNING && !v->stay && v->client->table && !(may_pass && ++v->hops < MOST_HOPS))
        lose_table(v);
    if (done == PURSUING && v->refusal && !v->client->table)
        client_reply(v->client, json_incref(v->refusal), json_text_at(v->refusal, "message"));
    journey_go_on(v);
}

static void on_sent_on(traveller *v, parlor_member host) {
    visit_end(v->attempt);
    if (host && ++v->hops < MOST_HOPS) {
        traveller_ask(v, host, v->errand, v->command);
    } else if (host || v->errand != OWN_COMMAND) {
        if (v->errand == OWN_COMMAND)
            reply_error(v->client, "unavailable", "that table is changing hosts; try again");
        on_ready(v);
    } else {
        if (v->client->table)
            client_move(v->client, NULL);
        request_repeat(v->request);
        v->request = NULL;
        traveller_come_home(v);
    }
}

void answers_receive(site *s, const message *m) {
    visit *from = index_find(&s->visits, m->from, m->number);
    traveller *v = from ? from->traveller : NULL;
    if (!v || !v->client->listener)
        return;
    if (m->type == GUEST_DOSSIER)
        on_dossier(from, m->fields[0]);
    else if (m->type == GUEST_MOVED)
        on_moved(from, relayed_find(s, m->from, message_value(m)));
    else if (m->type == GUEST_REPLY)
        on_reply(v, m);
    else if (m->type == GUEST_STATE && from == v->stay)
        on_state(v, m->fields[0]);
    else if (m->type == GUEST_READY && v->errand)
        on_ready(v);
    else if (m->type == GUEST_SENT_ON && v->errand)
        on_sent_on(v, message_value(m));
    else if (m->type == GUEST_SUMMONED)
        journey_summon(v->client, message_value(m));
}
