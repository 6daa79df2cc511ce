#include "link/wire.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct request {
    STAILQ_ENTRY(request) next;
    query query;
    wire_answer *answer;
    void *user;
} request;

struct wire {
    db_link *link;
    wire_owner owner;
    int fd; /* a copy, since libpq closes its own when it fails, while the loop still watches it */
    uv_poll_t poll;
    int polled;
    bool is_closed;
    STAILQ_HEAD(, request) requests; /* the first has been sent */
    uint64_t sent_at;
    PGresult *result;
};

static void on_poll(uv_poll_t *poll, int status, int events);

static void watch(wire *w, int events) {
    if (events != w->polled)
        uv_poll_start(&w->poll, w->polled = events, on_poll);
}

/* A failure shows when the socket is next looked at, so that no caller is surprised by it. */
static void send_first(wire *w) {
    request *r = STAILQ_FIRST(&w->requests);
    if (!r)
        return;
    w->sent_at = uv_now(w->poll.loop);
    bool is_sent = link_send(w->link, &r->query) && PQflush(w->link->connection) == 0;
    query_free(&r->query);
    watch(w, is_sent ? UV_READABLE : UV_READABLE | UV_WRITABLE);
}

static void fail(wire *w, const PGresult *result) {
    parlor_error cause;
    link_explain(w->link, result, &cause);
    w->owner.failed(w->owner.user, cause.message);
}

static void answer_first(wire *w, const PGresult *rows) {
    request *r = STAILQ_FIRST(&w->requests);
    STAILQ_REMOVE_HEAD(&w->requests, next);
    if (!w->is_closed)
        send_first(w);
    if (r->answer)
        r->answer(r->user, rows);
    query_free(&r->query);
    free(r);
}

static void take_results(wire *w) {
    PGconn *connection = w->link->connection;
    while (!w->is_closed && !STAILQ_EMPTY(&w->requests) && !PQisBusy(connection)) {
        PGresult *next = PQgetResult(connection), *earlier = w->result;
        w->result = next;
        if (next ? !result_is_good(next) : !earlier)
            fail(w, next);
        else if (!next)
            answer_first(w, earlier);
        PQclear(earlier);
    }
}

static void on_poll(uv_poll_t *poll, int status, int events) {
    wire *w = poll->data;
    PGconn *connection = w->link->connection;
    int unsent = PQconsumeInput(connection) ? PQflush(connection) : -1;
    if (unsent < 0 || status < 0) {
        fail(w, NULL);
        return;
    }
    watch(w, unsent ? UV_READABLE | UV_WRITABLE : UV_READABLE);
    take_results(w);
    for (PGnotify *note; !w->is_closed && (note = PQnotifies(connection));) {
        w->owner.notified(w->owner.user, note->extra);
        PQfreemem(note);
    }
}

wire *wire_open(uv_loop_t *loop, db_link *l, wire_owner owner) {
    int fd = fcntl(PQsocket(l->connection), F_DUPFD_CLOEXEC, 0);
    if (fd < 0) {
        link_close(l);
        return NULL;
    }
    wire *w = mem_alloc(1, sizeof *w);
    *w = (wire){.link = l, .owner = owner, .fd = fd};
    STAILQ_INIT(&w->requests);
    uv_poll_init_socket(loop, &w->poll, w->fd);
    w->poll.data = w;
    watch(w, UV_READABLE | UV_WRITABLE); /* libpq may have read notifications already */
    return w;
}

static void on_closed(uv_handle_t *handle) {
    wire *w = handle->data;
    close(w->fd);
    PQclear(w->result);
    link_close(w->link);
    free(w);
}

void wire_close(wire *w) {
    w->is_closed = true;
    uv_close((uv_handle_t *)&w->poll, on_closed);
    while (!STAILQ_EMPTY(&w->requests))
        answer_first(w, NULL);
}

void wire_ask(wire *w, query q, wire_answer *answer, void *user) {
    request *r = mem_alloc(1, sizeof *r);
    *r = (request){.query = q, .answer = answer, .user = user};
    STAILQ_INSERT_TAIL(&w->requests, r, next);
    if (STAILQ_FIRST(&w->requests) == r)
        send_first(w);
}

uint64_t wire_silence(const wire *w) {
    return STAILQ_EMPTY(&w->requests) ? 0 : uv_now(w->poll.loop) - w->sent_at;
}
