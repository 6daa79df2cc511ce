#include "host/site/guests/journeys.h"

#include "host/clients/reply.h"
#include "host/clients/request.h"
#include "host/tables/table.h"
#include "kit/base/text.h"

/* Any host gives the same answer to these; and a stranded table can to the next. */
#define ANSWERED_HERE "ping|quit|list|games|stats"
#define ANSWERED_WHILE_STRANDED "state|legal|code|check|help"

/* The others that need the database find out for themselves that it is away. */
#define OPENS_A_PLACE "new|race|rematch"

static void send_own(traveller *v, parlor_request *request, parlor_member host, bool changes_game) {
    const table *t = v->client->table;
    v->request = request;
    v->changes_game = changes_game;
    v->seq_before = t ? t->shown.seq : 0;
    v->hops = 0;
    traveller_ask(v, host, OWN_COMMAND, v->client->latest->text);
}

static void hold(traveller *v) {
    client_repeat(v->client);
    client_enqueue(v->client, &v->held);
}

bool traveller_takes(parlor_client *client, const char *word, bool changes_game) {
    traveller *v = client->traveller;
    if (v && !v->errand && v->stay && !client->table && !*v->dossier.baggage.pursuit) {
        traveller_come_home(v);
        v = NULL;
    }
    if (client->core->is_cut_off) {
        bool refuses = v ? !choice_has(ANSWERED_HERE "|" ANSWERED_WHILE_STRANDED, word)
                         : choice_has(OPENS_A_PLACE, word);
        if (refuses)
            reply_cut_off(client);
        return refuses;
    }
    if (!v || choice_has(ANSWERED_HERE, word))
        return false;
    if (v->stay && !v->errand) {
        send_own(v, request_open(client), v->stay->key.host, changes_game);
    } else {
        hold(v);
        journey_go_on(v);
    }
    return true;
}

void journey_begin(parlor_request *request, parlor_member host) {
    traveller *v = traveller_of(request->client);
    if (v->errand) {
        request_close(request);
        hold(v);
    } else {
        send_own(v, request, host, false);
    }
}

static void return_to_table(traveller *v) {
    char command[PARLOR_NAME + PARLOR_WORD];
    if (v->seat_before >= 0)
        PRINT(command, "rejoin %s", v->dossier.token);
    else
        PRINT(command, "watch %s", v->client->table->name);
    traveller_ask(v, v->site->self, RETURNING, command);
}

static void pursue(traveller *v) {
    parlor_member near = v->stay ? v->stay->key.host : v->site->self;
    v->hops = 0;
    traveller_ask(v, v->summoned_to ? v->summoned_to : near, PURSUING, v->pursuit);
    *v->pursuit = '\0';
    v->summoned_to = 0;
}

/* A step that has come since is the answer to it, and it must not be taken twice. */
static void settle_interrupted(traveller *v) {
    const table *t = v->client->table;
    if (v->changes_game && (!t || t->shown.seq != v->seq_before))
        request_close(v->request);
    else
        request_repeat(v->request);
    v->request = NULL;
}

void journey_go_on(traveller *v) {
    const table *t = v->client->table;
    if (v->errand || !v->site->self)
        return;
    if (v->is_stranded && t) {
        return_to_table(v);
        return;
    }
    bool asks_again =
        v->wants_rematch && v->stay && t && v->client->seat >= 0 && !table_in_progress(t);
    v->is_stranded = v->was_cut_off = v->wants_rematch = false;
    if (asks_again) {
        traveller_ask(v, v->stay->key.host, ASKING_REMATCH, "new");
    } else if (*v->pursuit) {
        pursue(v);
    } else {
        if (v->request)
            settle_interrupted(v);
        if (v->stay)
            clients_wake(&v->held);
        else
            traveller_come_home(v);
    }
}

void journey_summon(parlor_client *client, parlor_member host) {
    if (client->request || client->command_count ||
        (client->traveller && client->traveller->errand))
        return;
    traveller *v = traveller_of(client);
    if (v->dossier.baggage.is_portable) {
        PRINT(v->pursuit, "%s", v->dossier.baggage.pursuit);
        v->summoned_to = host;
    }
    journey_go_on(v);
}

void journey_strand(traveller *v) {
    const parlor_client *client = v->client;
    traveller_leave_home(v);
    if (*v->dossier.baggage.pursuit)
        PRINT(v->pursuit, "%s", v->dossier.baggage.pursuit);
    if (v->is_stranded)
        return;
    v->is_stranded = client->table && client->table->kind->is_hosted;
    v->seat_before = client->seat;
    v->wants_rematch |= client->table && client->seat >= 0 &&
                        client->table->shown.seats[client->seat].wants_rematch;
    v->hops = 0;
}

static bool is_at(const visit *which, parlor_member host) {
    return which && (!host || which->key.host == host);
}

void journey_lose_host(traveller *v, parlor_member host) {
    if (v->errand && is_at(v->attempt ? v->attempt : v->stay, host)) {
        if (v->errand == PURSUING)
            PRINT(v->pursuit, "%s", v->command);
        v->wants_rematch |= v->errand == ASKING_REMATCH;
        v->errand = NO_ERRAND;
        visit_end(v->attempt);
    }
    if (is_at(v->stay, host)) {
        visit_end(v->stay);
        journey_strand(v);
    }
}
