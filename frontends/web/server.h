/* libwebsockets on the host's loop. */
#ifndef WEB_SERVER_H
#define WEB_SERVER_H

#include "kit/base/buffer.h"
#include "kit/io/address.h"
#include "kit/io/handles.h"

#include <parlor/table.h>
#include <sys/queue.h>

struct web;

/* Carries one request, or one tab. */
typedef struct connection {
    struct web *web;
    struct lws *wsi;
    char peer[ADDRESS_TEXT];
    struct tab *tab;

    bool may_persist; /* the request is in HTTP/1.1 and has no body */
    bool persists;    /* another request may follow this one */
    int kept_socket;  /* for that request; or -1 */
    bool head_only;
    bool awaits_form;
    bool answered;
    uint64_t body_due; /* on the loop's clock */
    buffer form;
    buffer output;
    int file; /* follows `output`; or -1 */
    size_t file_left;
    struct session *session; /* whose command it is waiting for */
    struct download *download;
    char visitor[40];
    char ticket[40]; /* the token of a seat that the browser has kept, or "" */
    char earlier_ticket[40];
    char stamp[40], place[40];    /* on a site; see basic/cookies.h */
    char name[PARLOR_NAME];       /* the name that it has kept, or "" */
    char invitation[PARLOR_WORD]; /* the table that the request is to join, or "" */

    LIST_ENTRY(connection) in_session;
    LIST_ENTRY(connection) in_server;
} connection;

typedef struct server {
    struct lws_context *context;
    struct lws_vhost *vhost;
    LIST_HEAD(, connection) connections;
    connection *adopting;       /* the library is about to announce its socket */
    bool feeding;               /* it is parsing a head, none of which may pass for a body */
    void (*stopped)(void *web); /* set once it is stopping */
    handles handles;
    uv_timer_t farewell;
    uv_idle_t draining;
} server;

void server_init(struct web *w);
int server_start(struct web *w, parlor_error *error);

/* A listener_taker. */
void server_adopt(void *user, int fd, const char *peer, buffer *head);

void server_stop(struct web *w, void (*stopped)(void *web));

#endif
