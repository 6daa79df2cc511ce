#include "host/site/finding.h"

#include "host/clients/reply.h"
#include "host/clients/request.h"
#include "host/kinds/chairs.h"
#include "host/site/guests/journeys.h"
#include "host/site/owner/delegates.h"

#include <ctype.h>
#include <stdlib.h>

enum { TRY_AGAIN_MS = 40, MOST_WAITS = 200 };

typedef struct search {
    site *site;
    parlor_request *request;
} search;

static void wait_for_owner(site *s, parlor_client *client) {
    if (client->latest->waits++ >= MOST_WAITS) {
        reply_error(client, "unavailable", "that table is changing hosts; try again");
        return;
    }
    client_repeat(client);
    client_enqueue(client, &s->seeking);
    if (!s->seeking_timer.is_set)
        host_timer_after(&s->seeking_timer, TRY_AGAIN_MS);
}

static void act_on(site *s, parlor_request *request, parlor_finding finding, parlor_member owner) {
    parlor_client *client = request->client;
    bool is_elsewhere = finding == PARLOR_OWNED && owner != s->self;
    if (client && is_elsewhere && !client->delegate && s->self && !s->answered) {
        journey_begin(request, owner);
        return;
    }
    request_close(request);
    if (!client || s->answered)
        return;
    if (finding == PARLOR_UNKNOWN || !s->self) {
        reply_cut_off(client);
    } else if (is_elsewhere) {
        delegate_send_on(client, owner);
    } else if (finding == PARLOR_NOWHERE) {
        client->latest->is_nowhere = true;
        client_repeat(client);
    } else {
        wait_for_owner(s, client);
    }
}

static void on_found(void *user, parlor_finding finding, parlor_member owner) {
    search *asked = user;
    act_on(asked->site, asked->request, finding, owner);
    site_note_answer(asked->site);
    free(asked);
}

/* While tables are being taken up here, it is probably one of them. */
static void look(site *s, parlor_request *request, const char *key) {
    if (s->adopting) {
        act_on(s, request, PARLOR_ORPHANED, 0);
        return;
    }
    search *asked = mem_alloc(1, sizeof *asked);
    *asked = (search){s, request};
    s->questions++;
    s->keeper->find(s->keeper, key, on_found, asked);
}

static bool may_be_elsewhere(const parlor_client *client) {
    return client->core->site && !client->latest->is_nowhere;
}

static void look_for_code(parlor_request *request, const char *code) {
    char key[PARLOR_WORD];
    PRINT(key, "%s", code);
    for (char *letter = key; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    look(request->client->core->site, request, key);
}

bool finding_code(parlor_client *client, const char *code) {
    if (!may_be_elsewhere(client))
        return false;
    look_for_code(request_open(client), code);
    return true;
}

bool finding_for_club(parlor_request *request, const char *code) {
    if (!may_be_elsewhere(request->client))
        return false;
    look_for_code(request, code);
    return true;
}

bool finding_token(parlor_client *client, const char *token) {
    char hash[PARLOR_TOKEN_HASH];
    token_hash(token, hash);
    if (!may_be_elsewhere(client) || table_with_token(client->core, hash))
        return false;
    look(client->core->site, request_open(client), hash);
    return true;
}
