/* Logs on their way to a browser. That of a hosted game is a file in memory until it has been
 * sent, so only some may be under way. */
#ifndef WEB_DOWNLOADS_H
#define WEB_DOWNLOADS_H

#include "server.h"

typedef struct downloads {
    LIST_HEAD(, download) all;
    void (*closed)(void *web); /* set once it is closing */
} downloads;

/* Answers with a file of the player's own logs, or refuses. The caller has made sure that `name`
 * has nothing that is special in a path or a header. */
void download_local_log(connection *c, const char *name);

/* The same for a finished hosted game, whose `name` is ID.jsonl. It may answer later. */
void download_hosted_log(connection *c, const char *name);

/* For a connection that is about to be freed. */
void download_abandon(connection *c);

/* Calls `closed` once the host owes no more logs, which may be at once. */
void downloads_close(struct web *w, void (*closed)(void *web));

#endif
