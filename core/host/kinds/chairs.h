/* What a hosted table has that others lack. */
#ifndef HOST_CHAIRS_H
#define HOST_CHAIRS_H

#include "host/tables/play.h"
#include "kit/base/secrets.h"
#include "kit/io/address.h"

typedef struct chair {
    parlor_client *client;   /* NULL unless its player is present */
    char token[SECRET_TEXT]; /* "" after a restart, until its player is back */
    char hash[PARLOR_TOKEN_HASH];
    char account[PARLOR_ID]; /* or "" */
} chair;

typedef struct hosting {
    chair chairs[PARLOR_MAX_SEATS];
    plan *waiting;   /* the first game, until it has its players */
    uint64_t opener; /* the number and the address of the client whose quotas it counts against */
    char address[ADDRESS_TEXT];
    const char *successor; /* while a player leaves for a new table, its code */
    uint64_t active_at;
    uint64_t adopted_at; /* from another host of the site; or 0 */
    bool has_idled;      /* its game is ending for that, and the table then closes */
    bool excused;        /* the one to move has had their time anew, for coming back */
    bool is_called_off;  /* its race has been decided, so no further move counts */
    host_timer timer;
} hosting;

/* The game that is being played, or that the table waits to begin. */
static inline const setup *seats_setup(const table *t) {
    return t->hosting && t->hosting->waiting ? &t->hosting->waiting->setup : &t->match.setup;
}

static inline int seats_count(const table *t) {
    return seats_setup(t)->game->game->seats;
}

/* The first seat with that presence, or -1. */
static inline int seats_with(const table *t, parlor_presence presence) {
    for (int seat = 0; seat < seats_count(t); seat++)
        if (t->shown.seats[seat].presence == presence)
            return seat;
    return -1;
}

/* A token is the secret that takes a seat back. Only its SHA-256 is stored, in hexadecimal. */
void token_hash(const char *token, char hash[PARLOR_TOKEN_HASH]);

/* A chair's `hash` changes only through these, which keep the index. "" is for none. */
void chair_set_hash(table *t, int seat, const char *hash);
void chair_draw_token(table *t, int seat, char token[SECRET_TEXT]);

table *table_with_token(const core *c, const char *hash); /* or NULL */

/* The record of a table's game; or one without an id, while it waits for its first. */
parlor_record seats_sum_up(const table *t);

/* Someone who is away from a finished game has asked for no other. */
static inline bool seats_are_offered(const table *t) {
    return seats_with(t, PARLOR_VACANT) >= 0 &&
           (!t->shown.game || seats_with(t, PARLOR_PRESENT) >= 0);
}

#endif
