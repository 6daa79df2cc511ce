/* Games and computer players called directly, without the host. */
#ifndef SUPPORT_PLAYERS_H
#define SUPPORT_PLAYERS_H

#include "match/computers.h"

/* The built plugins, with the sandbox's data folder. */
NEVER_NULL computers *test_computers(void);

/* A game with its default options, just begun. */
NEVER_NULL match *match_of(const char *game, uint64_t seed);

/* Makes each of these moves, given as "b2 a1". */
void match_make(match *m, const char *moves);
void match_make_move(match *m, parlor_move move);

void ask_player(computers *r, const char *player, const match *m, parlor_ranking *ranking);

#endif
