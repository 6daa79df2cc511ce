#include "host/lobby/waking.h"

#include "host/clients/reply.h"
#include "host/clients/request.h"
#include "host/kinds/seats.h"
#include "host/lobby/opening.h"
#include "host/lobby/restoring.h"
#include "host/tables/keeping.h"
#include "protocol/record.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_WAITS = 20 };

typedef struct waking {
    job job;
    core *core;
    parlor_request *request; /* NULL if no guest has asked */
    parlor_search search;    /* by some of these: */
    char hash[PARLOR_TOKEN_HASH], id[PARLOR_ID], account[PARLOR_ID], code[PARLOR_WORD];
    void (*otherwise)(parlor_client *client, const char *code);
    parlor_record listed; /* its `log` is ours, and NULL unless the game can go on */
    int search_status;
    saved_game game;
    int status;
    parlor_error error;
} waking;

static bool take_listed(void *user, const parlor_record *record) {
    waking *w = user;
    w->listed = *record;
    w->listed.log =
        record->log && record->continuable && record->hosted ? str_copy(record->log) : NULL;
    return false;
}

static void fetch(job *j) {
    waking *w = (waking *)j;
    const core *c = w->core;
    w->search_status = c->ledger->games(c->ledger, &w->search, take_listed, w, &w->error);
    if (w->listed.log)
        w->status = saved_fetch(&w->game, c, &w->listed, &w->error);
}

static void refuse_token(parlor_client *client) {
    reply_error(client, "bad-token", "no seat is held for that token");
}

static void tell_of_end(parlor_client *client, const parlor_record *r, const char *hash) {
    int seat = r->seats > 1 && str_equal(r->token_hashes[1], hash);
    buffer text = {0};
    buffer_print(&text, "your game of %s is over: ", r->game);
    record_add_outcome(&text, r, seat);
    json_t *ended = record_as_json(r);
    json_put(ended, "seat", json_integer(seat));
    json_t *line = json_error_reply("bad-token", buffer_text(&text));
    json_put(line, "ended", ended);
    client_reply(client, line, buffer_text(&text));
    buffer_free(&text);
}

static table *table_of_account(const parlor_client *client, const char *code) {
    table *t;
    for (size_t slot = 0; (t = table_next(client->core, &slot));) {
        const parlor_record *r = keeping_record(t);
        if (seats_of_account(t, client->account) >= 0 &&
            (strcasecmp(t->name, code) == 0 || (r && strcasecmp(r->table, code) == 0)))
            break;
    }
    return t;
}

/* Another host has woken it first, and is about to say so. */
static void look_again(parlor_client *client) {
    client->latest->is_nowhere = false;
    restoring_ask_again(client);
}

/* The causes name files, so they are for the operator alone. */
static void answer_guest(waking *w, parlor_client *client) {
    const table *back =
        *w->hash ? table_with_token(w->core, w->hash) : table_of_account(client, w->code);
    if (back)
        client_repeat(client);
    else if (w->status == PARLOR_RESUMED)
        reply_error(client, "limit", "%s", w->error.message);
    else if (*w->listed.result)
        tell_of_end(client, &w->listed, w->hash);
    else if (w->status == PARLOR_EFULL && w->core->site && client->latest->waits++ < MOST_WAITS)
        look_again(client);
    else if (w->status < 0 || w->search_status < 0 ||
             (*w->hash && !w->listed.log && w->search_status == PARLOR_BEHIND))
        reply_error(client, "unavailable", "the host cannot open that game now; try again later");
    else if (!*w->hash)
        w->otherwise(client, w->code);
    else if (!w->listed.log && w->search_status == PARLOR_INCOMPLETE)
        restoring_ask_again(client);
    else
        refuse_token(client);
}

/* A quick game for two never slept: the host had yet to restore it, on nobody's quota. */
static void bring_back(waking *w, const parlor_client *client) {
    bool slept = w->listed.seats == 1 || w->listed.terms.days;
    table *woken = opening_restore(w->core, &w->game, slept ? client : NULL, &w->error);
    if (woken)
        play_resume(woken);
}

static void on_woken(job *j) {
    waking *w = (waking *)j;
    parlor_client *client = w->request ? request_close(w->request) : NULL;
    bool is_wanted = !atomic_load(&j->cancelled) && (client || !w->request);
    if (w->core->is_cut_off)
        w->status = PARLOR_ECANCELED;
    if (is_wanted && w->status == PARLOR_RESUMED)
        bring_back(w, client);
    if (is_wanted && client)
        answer_guest(w, client);
    if (w->status == PARLOR_EFAIL)
        restoring_warn(w->core, &w->error);
    saved_free(&w->game, w->core);
    free((char *)w->listed.log);
}

static bool can_wake(const core *c) {
    return c->ledger && c->journal;
}

/* Fill in its search before it is started. */
static waking *waking_new(core *c, parlor_client *client) {
    waking *w = mem_alloc(1, sizeof *w);
    w->job = (job){.work = fetch, .done = on_woken, .lane = LANE_STORAGE, .urgent = client};
    w->core = c;
    w->status = PARLOR_UNRELATED;
    if (client) {
        w->request = request_open(client);
        w->request->job = &w->job;
    }
    return w;
}

void waking_rejoin(parlor_client *client, const char *token) {
    core *c = client->core;
    char hash[PARLOR_TOKEN_HASH];
    token_hash(token, hash);
    table *t = table_with_token(c, hash);
    if (t) {
        seats_take_back(client, t, seats_with_token(t, hash), token);
    } else if (can_wake(c)) {
        waking *w = waking_new(c, client);
        PRINT(w->hash, "%s", hash);
        w->search.token_hash = w->hash;
        job_start(&c->jobs, &w->job);
    } else if (!restoring_awaited_by(client)) {
        refuse_token(client);
    }
}

void waking_reclaim(parlor_client *client, const char *code,
                    void (*otherwise)(parlor_client *client, const char *code)) {
    core *c = client->core;
    table *t = *client->account ? table_of_account(client, code) : NULL;
    if (t && t->is_storing) {
        client_repeat(client);
        client_enqueue(client, &t->waiting);
    } else if (t) {
        seats_reclaim(client, t, seats_of_account(t, client->account));
    } else if (*client->account && can_wake(c) && strlen(code) < PARLOR_WORD) {
        waking *w = waking_new(c, client);
        PRINT(w->account, "%s", client->account);
        PRINT(w->code, "%s", code);
        w->search = (parlor_search){.account = w->account, .table = w->code};
        w->otherwise = otherwise;
        job_start(&c->jobs, &w->job);
    } else {
        otherwise(client, code);
    }
}

void waking_by_id(core *c, const char *id) {
    if (!can_wake(c))
        return;
    waking *w = waking_new(c, NULL);
    PRINT(w->id, "%s", id);
    w->search.id = w->id;
    job_start(&c->jobs, &w->job);
}
