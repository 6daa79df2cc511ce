/* /basic: play by forms. Leads each request to its guest's session, and ends those that have
 * been silent for too long. */
#ifndef WEB_SESSIONS_H
#define WEB_SESSIONS_H

#include "kit/base/json.h"
#include "server.h"

typedef struct sessions {
    uint64_t capacity;
    uint64_t idle_seconds;
    size_t kept;
    TAILQ_HEAD(, session) by_age; /* the one that has been silent longest first */
    json_t *by_visitor;           /* their addresses, as integers */
    handles handles;
    uv_timer_t expiry;
} sessions;

void sessions_init(struct web *w);
void sessions_close(struct web *w, void (*closed)(void *web));

/* Each answers now or later. */
void basic_show(connection *c);
void basic_watch(connection *c, const char *table); /* or "" for the list */
void basic_invite(connection *c, const char *table);
void basic_submit(connection *c);

#endif
