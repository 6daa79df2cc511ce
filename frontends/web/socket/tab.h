/* A page on a WebSocket: one client of the host. This opens it, keeps it going and frees it;
 * receiving.h and sending.h have what passes each way. */
#ifndef WEB_TAB_H
#define WEB_TAB_H

#include "kit/base/liveness.h"
#include "socket/upload.h"
#include "web.h"

typedef struct tab {
    web *web;
    struct lws *wsi;
    parlor_client *client; /* NULL once its last message has been queued */
    room *room;            /* NULL at no table */
    dialect dialect;
    liveness liveness;

    backlog backlog;
    told told;
    bool due;      /* will be flushed before the loop waits */
    bool blocked;  /* waits for libwebsockets to call tab_writable */
    bool skipping; /* fell too far behind, and gets a fresh `state` when it has caught up */

    buffer message;  /* the text that is arriving */
    buffer commands; /* those that wait their turn, each with its NUL */
    bool paused;     /* is not being read, for it has sent too much */
    bool greeted;    /* the host has placed it */
    bool ready;      /* its last command has been answered */
    bool asked_for_lobby;
    upload upload;

    LIST_ENTRY(tab) in_all;
    LIST_ENTRY(tab) in_room;
    TAILQ_ENTRY(tab) in_due;
} tab;

static inline uint64_t tab_now(const tab *t) {
    return uv_now(t->web->host->loop);
}

/* Sets `c->tab`. One that the host has no room for only says so. */
void tab_open(connection *c);
void tab_free(tab *t);

/* Sends what the socket will take, and submits the next command. Not from inside a listener. */
void tab_flush(tab *t);

/* Returns false once the connection should close. */
bool tab_writable(tab *t);

/* Pings a tab that has been silent, and cuts off one that has not answered. */
void tab_check_life(tab *t);

#endif
