/* Who sits where at a hosted table, and how that is told. None of this may be called from inside a
 * listener. */
#ifndef HOST_SEATS_H
#define HOST_SEATS_H

#include "host/kinds/deadlines.h"

/* The seat whose token has that hash, or -1. */
int seats_with_token(const table *t, const char *hash);

/* Gives a vacant seat to a client, with a new token. */
void seats_take(parlor_client *client, table *t, int seat);

/* Gives a seat back to whoever has its token, even if a connection still seems to have it. */
void seats_take_back(parlor_client *client, table *t, int seat, const char *token);

/* The same for someone who is known otherwise. The seat gets a new token. */
void seats_reclaim(parlor_client *client, table *t, int seat);

/* The seat that an account has, or -1. */
int seats_of_account(const table *t, const char *account);

/* Whether that name would be the first that the seat has. */
bool seats_is_first_name(const table *t, int seat, const char *name);

/* Puts a name on a seat and on its game. Returns false if it has to wait for the next game. */
bool seats_rename(table *t, int seat, const char *name);

/* Its player has just signed in. A guest's game stays a guest's, though it takes a first name. A
 * seat at which no game has begun goes to the account. */
void seats_sign_in(table *t, int seat);

/* Its player is away, and the seat is held for them from now on. */
void seats_hold(table *t, int seat);

void seats_vacate(table *t, int seat);

/* The players change sides. */
void seats_swap(table *t);

/* Begins the game that the table has waited for, or the last one again, for those seated. */
void seats_begin_game(table *t);

/* Sends the `seats` line: to everyone, or to a newcomer if a `state` does not say it all. */
void seats_announce(table *t);
void seats_brief(parlor_client *client);

/* The `closed` line. */
json_t *seats_closed_line(const table *t, const char *text);

#endif
