/* Connections to the server, for any thread but the loop's; these calls block. A connection belongs
 * to one term, which lasts until the host is cut off. Whatever waits on it then gives up. */
#ifndef POSTGRES_LINK_H
#define POSTGRES_LINK_H

#include "link/query.h"

#include <stdatomic.h>
#include <uv.h>

typedef struct db_link db_link;

typedef struct server {
    const char *url;
    int patience_ms; /* for one answer */
    char process[24];
    atomic_uint_fast64_t term;
    atomic_uint_fast64_t member; /* this host's number in this term; or 0 */
    atomic_bool is_away;
    uv_mutex_t lock;
    db_link *idle;
} server;

struct db_link {
    server *server;
    PGconn *connection;
    uint64_t term;
    json_t *prepared; /* by their text, the names of statements */
    char state[6];    /* the SQLSTATE of the latest failure, or "" */
    db_link *next;
};

void server_open(server *s, const char *url, int patience_ms);
void server_close(server *s);

/* Loop thread, without blocking. */
void server_end_term(server *s);

/* The application_name of this term's connections. */
enum { TAG_TEXT = 64 };
void server_tag(const server *s, uint64_t term, char tag[TAG_TEXT]);

/* Each returns NULL with an error. The second takes an idle one if it can, and fails at once while
 * the server is away. */
db_link *link_open(server *s, parlor_error *error);
db_link *link_borrow(server *s, parlor_error *error);

/* Each takes NULL. */
void link_return(db_link *l);
void link_close(db_link *l);

/* Frees the query. Returns the rows, to be cleared; or NULL with an error. */
PGresult *link_ask(db_link *l, query q, parlor_error *error);

/* Each returns 0 or PARLOR_EFAIL. */
int link_do(db_link *l, query q, parlor_error *error);
int link_script(db_link *l, const char *sql, parlor_error *error);
int link_prepare(db_link *l, const query *q, parlor_error *error);

/* Asks on a borrowed connection. */
PGresult *server_ask(server *s, query q, parlor_error *error);

/* These do not block. The first begins to send a query, and the second gives the cause of a result
 * that is an error, or of the connection's failure if it is NULL. */
bool link_send(db_link *l, const query *q);
void link_explain(db_link *l, const PGresult *result, parlor_error *error);

static inline bool result_is_good(const PGresult *result) {
    return PQresultStatus(result) == PGRES_COMMAND_OK || PQresultStatus(result) == PGRES_TUPLES_OK;
}

#endif
