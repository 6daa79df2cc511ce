/* "Your games": those of an account that are unfinished, awake or asleep. */
#ifndef CLUB_OWN_GAMES_H
#define CLUB_OWN_GAMES_H

#include "store/store.h"

/* Gives an `account` line its `tables` and `games`, and appends the same for people. */
void own_games_add(store *s, const char *account, int64_t date, json_t *line, buffer *text);

/* A parlor_seat_taker for such a line, on the loop. The ledger lacks games without a move. */
void own_games_add_open(void *line, const parlor_record *r, int seat);

#endif
