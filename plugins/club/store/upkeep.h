/* What the club does unasked, and what its operator asks for. */
#ifndef CLUB_UPKEEP_H
#define CLUB_UPKEEP_H

#include "store/store.h"

/* When a host starts. Finds the recent `downtimes`, the unfinished `races` and the
 * `invitations`. */
extern const chore chore_begin;

/* Now and then; given `false`, it also notes that the host is alive. Given `true`, which says that
 * the host has been cut off, it finds the `downtimes` as at the start. It always finds the ids of
 * the games that are `due`, and the number of `orders` that the operator has given so far. */
extern const chore chore_beat;

extern const chore chore_take_games, chore_end;

/* The operand is a table's code. Keeps what is given as its invitation, `until` a date; or without
 * anything given, forgets it. */
extern const chore chore_invitation;

/* Finds an object by ids, with the name of each banned account and null for each void game. */
extern const chore chore_list_exclusions;

/* Given the `verb` of `parlor admin`. Replies with `ok`, or refuses. */
extern const chore chore_order;

#endif
