/* A ticket is a file in the data folder that holds a seat's token, so that the same `parlor join`
 * takes the seat back on another day. It is locked for as long as a Parlor sits there. */
#ifndef REMOTE_TICKET_H
#define REMOTE_TICKET_H

#include "kit/base/json.h"

/* Start one as (ticket){.fd = -1}. */
typedef struct ticket {
    int fd;
    char *path;
    json_t *facts; /* host, name, opening, token, table, id, game, options, terms, account; and
                      since when it is `refused` */
} ticket;

/* What the user has asked for. */
typedef struct ticket_request {
    const char *host, *name;
    const char *account; /* or "" for a guest */
    const char *opening; /* "new GAME option=value...", "join CODE", or likewise `pair` or `race` */
    bool repeats_seeds;  /* a game from a seed or a board is taken back too */
    const json_t
        *refused; /* has the tokens that are not to be tried again as its keys; may be NULL */
} ticket_request;

/* Takes the newest ticket that fits, unless another Parlor has it. Returns whether there is one. */
bool ticket_find(ticket *t, const char *data_folder, const ticket_request *request);

/* Writes `facts`, which it releases. They replace a ticket with another token. Returns 0 or
 * PARLOR_EFAIL. */
int ticket_keep(ticket *t, const char *data_folder, json_t *facts, parlor_error *error);

/* Lets go of it, and leaves the file for later; or deletes that too. */
void ticket_put_aside(ticket *t);
void ticket_destroy(ticket *t);

/* For a token that the host does not know. It may be on the wrong data folder, so a guest's only
 * way back to a game is put aside for a month before it is deleted. */
void ticket_doubt(ticket *t);

#endif
