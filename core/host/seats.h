/* Who sits where at the tables of `parlor serve`, for every frontend alike. None of this may be
 * called from inside a listener. */
#ifndef HOST_SEATS_H
#define HOST_SEATS_H

#include "host/client.h"
#include "host/play.h"
#include "host/token.h"

typedef struct chair {
    parlor_client *client;  /* NULL unless its player is present */
    char token[TOKEN_TEXT]; /* "" after a restart, until its player is back */
    char hash[TOKEN_HASH];
    uint64_t expires; /* on the loop's clock, while its player is away */
} chair;

struct hosting {
    chair chairs[PARLOR_MAX_SEATS];
    plan *waiting; /* the first game, until it has its players */
    uint64_t opener;
    uint64_t active_at;
    uv_timer_t clock;
};

/* The game that is being played, or that the table waits to begin. */
const setup *seats_setup(const table *t);

/* Opens a table and seats the client there. Returns 0 or PARLOR_EFULL. */
int seats_open(parlor_client *client, const plan *p, parlor_error *error);

/* Opens a table for a game from a log, with its seats held. */
table *seats_restore(core *c, const char *name, const setup *s);

/* A vacant seat, or -1. */
int seats_vacancy(const table *t);
void seats_join(parlor_client *client, table *t);

/* Takes the token's seat back, also from a connection that still seems to have it. */
bool seats_rejoin(parlor_client *client, const char *token);

/* Starts the next game, once each person at the table has asked for it. */
void seats_rematch(parlor_client *client);

/* Returns false if there is no game to resign. */
bool seats_resign(parlor_client *client);

/* The client gives up its seat for good, resigning if need be. */
void seats_give_up(parlor_client *client);

/* Its player has gone, or gone elsewhere: the seat is held for a while. */
void seats_hold(table *t, int seat);

/* Tells a newcomer about the seats, if a `state` does not say it all. */
void seats_brief(parlor_client *client);

/* The way out: nothing expires any more. */
void seats_halt(table *t);

/* The `seats` line, and the same for people. */
json_t *seats_describe(const table *t, buffer *text);

#endif
