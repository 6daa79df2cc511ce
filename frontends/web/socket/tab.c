#include "socket/tab.h"

#include "http/response.h"
#include "socket/receiving.h"
#include "socket/sending.h"

#include <parlor/hosting.h>
#include <stdlib.h>

/* How much longer a program that holds no seat may fail to answer. */
enum { UNAWAITED_SILENCES = 12 };

void tab_flush(tab *t) {
    if (!t->blocked) {
        tab_send_all(t);
        if (t->blocked)
            lws_callback_on_writable(t->wsi);
    }
    tab_cancel_due(t);
    tab_take_command(t);
    if (!t->blocked && (!t->client || (t->paused && !tab_is_flooded(t))))
        lws_callback_on_writable(t->wsi);
}

/* Closing, and reading on, only work from inside the library's callbacks. */
bool tab_writable(tab *t) {
    if (!t->client && !t->backlog.bytes) {
        lws_close_reason(t->wsi, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
        return false;
    }
    if (t->blocked) /* its pongs may be far behind, but it is reading */
        tab_receive_pong(t);
    t->blocked = false;
    tab_make_due(t);
    if (t->paused && !tab_is_flooded(t)) {
        t->paused = false;
        lws_rx_flow_control(t->wsi, 1);
    }
    return true;
}

/* Libraries hide the WebSocket's own ping, and `parlor join` must hear that the link is alive. */
static void ping(tab *t) {
    tab_queue(t, frame_of_ping());
    if (t->dialect == LINES)
        tab_queue(t, frame_of_json(json_pack("{ss}", "event", "ping")));
}

/* A browser answers pings by itself, but a program may do so only while it reads. Unless it keeps
 * an opponent waiting, it is given longer. */
void tab_check_life(tab *t) {
    const parlor_host *host = t->web->host;
    bool prompt = !t->client || t->dialect != FULL || (host->serving && host->seat(t->client) >= 0);
    uint64_t limit = t->web->tabs.silence_seconds * 1000 * (prompt ? 1 : UNAWAITED_SILENCES);
    if (t->paused && !t->blocked) /* it is we who are not listening */
        tab_receive_pong(t);
    liveness_verdict verdict = liveness_check(&t->liveness, tab_now(t), limit);
    if (verdict == LIVENESS_GONE)
        tab_cut_off(t);
    else if (verdict == LIVENESS_PING && t->client)
        ping(t);
}

/* Only a page on this machine needs to be told the machine's address. That is looked up each time,
 * because a laptop moves between networks. */
static frame *hello(const connection *c) {
    const web *w = c->web;
    char url[REACH_URL];
    bool needs_url =
        !*w->public_url && !*c->peer && reach_on_network(w->listener.acceptor.address, url);
    bool club = w->host->serving && w->host->extension(w->host, PARLOR_CLUB);
    return frame_of_json(json_pack(
        "{ss sb so* sO sO? sI so* ss*}", "event", "hello", "serving", w->host->serving, "club",
        club ? json_true() : NULL, "themes", w->theme_css.names, "theme", w->theme_css.chosen,
        "max_upload", (json_int_t)w->max_upload, "public_url",
        *w->public_url ? json_string(w->public_url) : NULL, "network_url", needs_url ? url : NULL));
}

/* Any word in the query but `lean` and `lines` makes a watcher. As on the TCP socket, `lines`
 * can only watch a local game. */
static uint32_t read_query(tab *t) {
    uint32_t flags = PARLOR_CLIENT_PLAYS;
    char word[MOST_HEAD];
    for (int i = 0;
         lws_hdr_copy_fragment(t->wsi, word, sizeof word, WSI_TOKEN_HTTP_URI_ARGS, i) >= 0; i++) {
        if (str_equal(word, "lean"))
            t->dialect = LEAN;
        else if (str_equal(word, "lines"))
            t->dialect = LINES;
        else if (*word)
            flags = 0;
    }
    if (t->dialect != LINES)
        return flags;
    return flags && t->web->host->serving ? flags | PARLOR_CLIENT_PATIENT : 0;
}

void tab_open(connection *c) {
    const parlor_host *host = c->web->host;
    tab *t = c->tab = mem_alloc(1, sizeof *t);
    *t = (tab){.web = c->web, .wsi = c->wsi, .upload = {.fd = -1}};
    LIST_INSERT_HEAD(&c->web->tabs.all, t, in_all);
    liveness_heard(&t->liveness, tab_now(t));
    parlor_error error;
    t->client = host->admit(host, c->peer, read_query(t), tab_hear, t, &error);
    if (!t->client)
        tab_queue_error(t, "limit", error.message);
    else if (t->dialect != LINES)
        tab_queue(t, hello(c));
}

void tab_free(tab *t) {
    tab_finish(t);
    tab_cancel_due(t);
    LIST_REMOVE(t, in_all);
    upload_cancel(&t->upload);
    backlog_free(&t->backlog);
    buffer_free(&t->message);
    buffer_free(&t->commands);
    free(t);
}
