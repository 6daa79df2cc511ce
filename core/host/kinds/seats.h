/* Who sits where at a hosted table, and how that is told. None of this may be called from inside a
 * listener. */
#ifndef HOST_SEATS_H
#define HOST_SEATS_H

#include "host/kinds/token.h"
#include "host/tables/play.h"
#include "kit/io/address.h"

typedef struct chair {
    parlor_client *client;  /* NULL unless its player is present */
    char token[TOKEN_TEXT]; /* "" after a restart, until its player is back */
    char hash[PARLOR_TOKEN_HASH];
    uint64_t expires; /* while its player is away */
} chair;

typedef struct hosting {
    chair chairs[PARLOR_MAX_SEATS];
    plan *waiting;   /* the first game, until it has its players */
    uint64_t opener; /* the number and the address of the client whose quotas it counts against */
    char address[ADDRESS_TEXT];
    const char *successor; /* while a player leaves for a new table, its code */
    uint64_t active_at;
    bool excused; /* the one to move has had their time anew, for coming back */
    host_timer timer;
} hosting;

/* The game that is being played, or that the table waits to begin. */
const setup *seats_setup(const table *t);
int seats_count(const table *t);

/* The first seat with that presence, or -1. */
int seats_with(const table *t, parlor_presence presence);

/* The seat whose token has that hash, or -1. */
int seats_with_token(const table *t, const char *hash);

/* Gives a vacant seat to a client, with a new token. */
void seats_take(parlor_client *client, table *t, int seat);

/* Gives a seat back to whoever has its token, also from a connection that still seems to have it.
 */
void seats_take_back(parlor_client *client, table *t, int seat, const char *token);

/* Whether that name would be the first that the seat has. */
bool seats_is_first_name(const table *t, int seat, const char *name);

/* Puts a name on a seat and on its game. Returns false if it has to wait for the next game. */
bool seats_rename(table *t, int seat, const char *name);

/* Its player is away, and the seat is held for them from now on. */
void seats_hold(table *t, int seat);

void seats_vacate(table *t, int seat);

/* The players change sides. */
void seats_swap(table *t);

/* Begins the game that the table has waited for, or the last one again, with those who sit there.
 */
void seats_begin_game(table *t);

/* Sends the `seats` line: to everyone, or to a newcomer if a `state` does not say it all. */
void seats_announce(table *t);
void seats_brief(parlor_client *client);

/* The `closed` line. */
json_t *seats_closed_line(const table *t, const char *text);

/* When the table will have been idle for too long. */
uint64_t seats_idle_at(const table *t);

/* Sets the timer to the next thing that can run out. */
void seats_wind_timer(table *t);

#endif
