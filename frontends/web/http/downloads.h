/* The logs of finished hosted games, on their way from the host to a browser. Each is a file in
 * memory until it has been sent, so only some may be under way. */
#ifndef WEB_DOWNLOADS_H
#define WEB_DOWNLOADS_H

#include "server.h"

typedef struct downloads {
    LIST_HEAD(, download) all;
    void (*closed)(void *web); /* set once it is closing */
} downloads;

/* Answers with the log of that game, or refuses; now or later. */
void download_begin(connection *c, const char *id);

/* For a connection that is about to be freed. */
void download_abandon(connection *c);

/* Calls `closed` once the host owes no more logs, which may be at once. */
void downloads_close(struct web *w, void (*closed)(void *web));

#endif
