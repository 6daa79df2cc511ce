#include "link/link.h"

#include "kit/base/secrets.h"
#include "kit/io/threads.h"

#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

enum { LOOK_UP_MS = 50 };

/* The queries are small and their tables begin empty, so a plan that reads a whole table would be
 * kept long after it had become a bad one. */
static const char SETTINGS[] = "SET search_path = parlor; SET jit = off; SET enable_seqscan = off;"
                               " SET default_transaction_isolation = 'read committed';"
                               " SET extra_float_digits = 3; SET client_min_messages = error";

void server_open(server *s, const char *url, int patience_ms) {
    *s = (server){.url = url, .patience_ms = patience_ms};
    PRINT(s->process, "%012" PRIx64, secret_number() >> 16);
    uv_mutex_init(&s->lock);
}

static db_link *take_idle(server *s) {
    uv_mutex_lock(&s->lock);
    db_link *l = s->idle;
    s->idle = l ? l->next : NULL;
    uv_mutex_unlock(&s->lock);
    return l;
}

void server_end_term(server *s) {
    atomic_store(&s->is_away, true);
    atomic_store(&s->member, 0);
    atomic_fetch_add(&s->term, 1);
    for (db_link *l; (l = take_idle(s));)
        link_close(l);
}

void server_close(server *s) {
    server_end_term(s);
    uv_mutex_destroy(&s->lock);
}

void server_tag(const server *s, uint64_t term, char tag[TAG_TEXT]) {
    print_into(tag, TAG_TEXT, "parlor %s.%" PRIu64, s->process, term);
}

void link_explain(db_link *l, const PGresult *result, parlor_error *error) {
    const char *said = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    said = said ? said : PQerrorMessage(l->connection);
    if (PQconnectionNeedsPassword(l->connection))
        said = "the server wants a password, and no line of the password file has this host, "
               "port, database and user";
    PRINT(l->state, "%s", state ? state : "");
    set_error(error, "%.*s", (int)strcspn(said, "\n"), said);
}

static void ignore_notice(void *user, const char *message) {
}

/* What comes before the URL is a default, and what comes after it overrules it. */
db_link *link_open(server *s, parlor_error *error) {
    db_link *l = mem_alloc(1, sizeof *l);
    *l = (db_link){.server = s, .term = atomic_load(&s->term), .prepared = json_object()};
    char tag[TAG_TEXT];
    server_tag(s, l->term, tag);
    const char *keys[] = {"connect_timeout", "dbname", "application_name", "client_encoding", NULL};
    const char *values[] = {getenv("PGCONNECT_TIMEOUT") ? NULL : "3", s->url, tag, "UTF8", NULL};
    l->connection = PQconnectdbParams(keys, values, true);
    PQsetNoticeProcessor(l->connection, ignore_notice, NULL);
    if (PQstatus(l->connection) != CONNECTION_OK || PQsetnonblocking(l->connection, true) < 0)
        link_explain(l, NULL, error);
    else if (link_script(l, SETTINGS, error) == 0)
        return l;
    link_close(l);
    return NULL;
}

void link_close(db_link *l) {
    if (!l)
        return;
    PQfinish(l->connection);
    json_decref(l->prepared);
    free(l);
}

/* An idle connection has something to read only if the server has closed it. */
static bool is_usable(const db_link *l) {
    return l->term == atomic_load(&l->server->term) &&
           PQtransactionStatus(l->connection) == PQTRANS_IDLE &&
           poll(&(struct pollfd){PQsocket(l->connection), POLLIN, 0}, 1, 0) == 0;
}

db_link *link_borrow(server *s, parlor_error *error) {
    db_link *l;
    while ((l = take_idle(s)) && !is_usable(l))
        link_close(l);
    if (!l && atomic_load(&s->is_away))
        set_error(error, "the database cannot be reached");
    else if (!l)
        l = link_open(s, error);
    return l;
}

void link_return(db_link *l) {
    if (!l || PQtransactionStatus(l->connection) != PQTRANS_IDLE) {
        link_close(l);
        return;
    }
    server *s = l->server;
    uv_mutex_lock(&s->lock);
    l->next = s->idle;
    s->idle = l;
    uv_mutex_unlock(&s->lock);
}

/* libpq's own waiting has no end if the server is frozen or cut off. */
static bool await_result(db_link *l, uint64_t deadline, parlor_error *error) {
    for (int unsent; (unsent = PQflush(l->connection)) || PQisBusy(l->connection);) {
        struct pollfd socket = {PQsocket(l->connection), unsent ? POLLIN | POLLOUT : POLLIN, 0};
        if (unsent < 0 || (poll(&socket, 1, LOOK_UP_MS) > 0 && !PQconsumeInput(l->connection))) {
            link_explain(l, NULL, error);
            return false;
        }
        if (l->term != atomic_load(&l->server->term) || thread_now() > deadline) {
            set_error(error, "the database does not answer");
            return false;
        }
    }
    return true;
}

/* Gives the last result. A connection that has been given up stays busy, and is not used again. */
static PGresult *collect(db_link *l, bool is_sent, parlor_error *error) {
    uint64_t deadline = thread_now() + (uint64_t)l->server->patience_ms;
    PGresult *last = NULL;
    *l->state = '\0';
    if (!is_sent)
        link_explain(l, NULL, error);
    for (PGresult *next; is_sent && (is_sent = await_result(l, deadline, error)) &&
                         (next = PQgetResult(l->connection));) {
        PQclear(last);
        last = next;
    }
    if (is_sent && result_is_good(last))
        return last;
    if (last && !result_is_good(last))
        link_explain(l, last, error);
    PQclear(last);
    return NULL;
}

static int verdict(PGresult *result) {
    PQclear(result);
    return result ? 0 : PARLOR_EFAIL;
}

int link_script(db_link *l, const char *sql, parlor_error *error) {
    return verdict(collect(l, PQsendQuery(l->connection, sql), error));
}

/* The same text may come with other types. */
static char *key_of(const query *q) {
    buffer key = {0};
    buffer_add(&key, q->sql);
    for (int i = 0; i < q->count; i++)
        buffer_append(&key, &(char){(char)('0' + q->types[i] % 71)}, 1);
    return key.block;
}

int link_prepare(db_link *l, const query *q, parlor_error *error) {
    char *key = key_of(q), name[24];
    int status = 0;
    if (!json_object_get(l->prepared, key)) {
        PRINT(name, "s%zu", json_object_size(l->prepared));
        status = verdict(
            collect(l, PQsendPrepare(l->connection, name, q->sql, q->count, q->types), error));
        if (status == 0)
            json_put(l->prepared, key, json_string(name));
    }
    free(key);
    return status;
}

bool link_send(db_link *l, const query *q) {
    char *key = key_of(q);
    const char *name = json_text_at(l->prepared, key);
    const char *const *values = (const char *const *)q->values;
    free(key);
    return *name ? PQsendQueryPrepared(l->connection, name, q->count, values, q->lengths,
                                       q->formats, 0)
                 : PQsendQueryParams(l->connection, q->sql, q->count, q->types, values, q->lengths,
                                     q->formats, 0);
}

PGresult *link_ask(db_link *l, query q, parlor_error *error) {
    PGresult *rows = link_prepare(l, &q, error) < 0 ? NULL : collect(l, link_send(l, &q), error);
    query_free(&q);
    return rows;
}

int link_do(db_link *l, query q, parlor_error *error) {
    return verdict(link_ask(l, q, error));
}

PGresult *server_ask(server *s, query q, parlor_error *error) {
    db_link *l = link_borrow(s, error);
    if (!l) {
        query_free(&q);
        return NULL;
    }
    PGresult *rows = link_ask(l, q, error);
    link_return(l);
    return rows;
}
