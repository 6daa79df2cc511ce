#include "host/lobby/waking.h"

#include "host/clients/reply.h"
#include "host/clients/request.h"
#include "host/kinds/seats.h"
#include "host/lobby/opening.h"
#include "host/lobby/restoring.h"
#include "protocol/record.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct waking {
    job job;
    core *core;
    parlor_request *request;
    char hash[PARLOR_TOKEN_HASH];
    parlor_record listed; /* its `log` is ours, and NULL unless the game can go on */
    int search_status;
    saved_game game;
    int status;
    parlor_error error;
} waking;

static bool take_listed(void *user, const parlor_record *record) {
    waking *w = user;
    w->listed = *record;
    w->listed.log = record->log && record->continuable ? str_copy(record->log) : NULL;
    return false;
}

static void fetch(job *j) {
    waking *w = (waking *)j;
    const core *c = w->core;
    parlor_search search = {.token_hash = w->hash};
    w->search_status = c->ledger->games(c->ledger, &search, take_listed, w, &w->error);
    if (w->listed.log)
        w->status = saved_fetch(&w->game, c, &w->listed, &w->error);
}

static table *table_with_token(const core *c, const char *hash) {
    table *t;
    for (size_t slot = 0; (t = table_next(c, &slot));)
        if (seats_with_token(t, hash) >= 0)
            break;
    return t;
}

static void refuse_token(parlor_client *client) {
    reply_error(client, "bad-token", "no seat is held for that token");
}

static void add_outcome(buffer *text, const parlor_record *r, int seat) {
    const char *other = r->players[1 - seat];
    bool won = r->winner == seat, resigned = str_equal(r->reason, "resigned");
    if (r->seats == 1 && r->scored)
        buffer_print(text, "it ended with %" PRId64 " points", r->score);
    else if (r->seats == 1 || r->winner < 0)
        buffer_add(text, str_equal(r->result, "draw") ? "it was a draw" : "it was left unfinished");
    else if (!*r->reason)
        buffer_print(text, won ? "you won against %s" : "%s won", other);
    else if (won)
        buffer_print(text, "you won, because %s %s", other, resigned ? "resigned" : "stayed away");
    else
        buffer_print(text, "%s won, because you %s", other, resigned ? "resigned" : "stayed away");
}

static void tell_of_end(parlor_client *client, const parlor_record *r, const char *hash) {
    int seat = r->seats > 1 && str_equal(r->token_hashes[1], hash);
    buffer text = {0};
    buffer_print(&text, "your game of %s is over: ", r->game);
    add_outcome(&text, r, seat);
    json_t *ended = record_as_json(r);
    json_put(ended, "seat", json_integer(seat));
    json_t *line = json_error_reply("bad-token", buffer_text(&text));
    json_put(line, "ended", ended);
    client_reply(client, line, buffer_text(&text));
    buffer_free(&text);
}

/* The causes name files, so they are for the operator alone. */
static void answer_guest(waking *w, parlor_client *client) {
    core *c = w->core;
    table *woken = NULL;
    /* A game for two never slept: the host had yet to restore it, on nobody's quota. */
    const parlor_client *opener = w->listed.seats > 1 ? NULL : client;
    if (w->status == PARLOR_RESUMED && (woken = opening_restore(c, &w->game, opener, &w->error)))
        play_resume(woken);
    if (table_with_token(c, w->hash))
        client_repeat(client);
    else if (w->status == PARLOR_RESUMED && !woken)
        reply_error(client, "limit", "%s", w->error.message);
    else if (*w->listed.result)
        tell_of_end(client, &w->listed, w->hash);
    else if (w->status < 0 || w->search_status < 0 ||
             (!w->listed.log && w->search_status == PARLOR_BEHIND))
        reply_error(client, "unavailable", "the host cannot open that game now; try again later");
    else if (!w->listed.log && w->search_status == PARLOR_INCOMPLETE)
        restoring_ask_again(client);
    else
        refuse_token(client);
}

static void on_woken(job *j) {
    waking *w = (waking *)j;
    parlor_client *client = request_close(w->request);
    if (client && !atomic_load(&j->cancelled))
        answer_guest(w, client);
    if (w->status == PARLOR_EFAIL)
        restoring_warn(w->core, &w->error);
    saved_free(&w->game, w->core);
    free((char *)w->listed.log);
}

void waking_rejoin(parlor_client *client, const char *token) {
    core *c = client->core;
    char hash[PARLOR_TOKEN_HASH];
    token_hash(token, hash);
    table *t = table_with_token(c, hash);
    if (t) {
        seats_take_back(client, t, seats_with_token(t, hash), token);
    } else if (c->ledger && c->journal) {
        waking *w = mem_alloc(1, sizeof *w);
        w->job = (job){.work = fetch, .done = on_woken, .lane = LANE_STORAGE, .urgent = true};
        w->core = c;
        w->status = PARLOR_UNRELATED;
        PRINT(w->hash, "%s", hash);
        w->request = request_open(client);
        w->request->job = &w->job;
        job_start(&c->jobs, &w->job);
    } else if (!restoring_awaited_by(client)) {
        refuse_token(client);
    }
}
