/* One guest of /basic. A session holds their client from one request to the next, and answers each
 * request once the host has answered its command. */
#ifndef WEB_BASIC_SESSION_H
#define WEB_BASIC_SESSION_H

#include "basic/news.h"
#include "basic/tickets.h"
#include "web.h"

/* One that has sent no form lasts only for its request, so mere visits take up no room. */
typedef struct session {
    web *web;
    parlor_client *client;
    char visitor[SECRET_TEXT];
    bool kept;
    bool watching; /* it is read-only, and has no cookies */
    bool named;    /* the guest has given a name */
    uint64_t heard_at;
    const parlor_table *table;
    char stamp[SECRET_TEXT]; /* of its latest page, on a site */
    tickets tickets;
    json_t *listing;      /* the latest `tables` */
    const char *question; /* shown once; or NULL */
    bool undecided;       /* the host has yet to be asked for one */
    buffer questioned;    /* the command that waits for a yes */
    bool naming;          /* the command under way is `name` */
    bool restoring;       /* the name in the cookie has yet to be acknowledged */
    news news;
    LIST_HEAD(, connection) waiting;
    TAILQ_ENTRY(session) in_all;
} session;

/* For the connection's visitor. Returns NULL if it has refused the request. */
session *session_open(connection *c, bool watching);

/* The session of the connection's visitor, or NULL. */
session *session_find(const connection *c);

/* Makes it outlast its request, and count towards --max-sessions. */
void session_keep(session *s);

/* Refuses the requests that still wait for it. */
void session_free(session *s);

/* For a guest whose last page came from another host of a site: goes to where they were. */
void session_follow_guest(session *s, const connection *c);

void session_send_page(session *s, connection *c);

/* Submits `command`, unless it is "", and answers when the host is next ready for one. */
void session_answer_after(session *s, connection *c, const char *command);

/* The connection has gone, and wants no answer. */
void session_abandon(connection *c);

#endif
