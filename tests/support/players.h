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

/* Chooses the move for a seat. */
typedef parlor_move mover(const match *m, void *user);

/* A mover for a player's name. */
parlor_move move_as(const match *m, void *name);

typedef struct contender {
    mover *move;
    void *user;
} contender;

typedef struct score_card {
    int won, drawn, lost;
} score_card;

/* Plays on seeds from 1 up, with `a` in the first seat in every other game. The card is `a`'s. */
score_card play_series(const char *game, contender a, contender b, int games);

/* From 0 to 100, with a draw as half. */
double percent_of(score_card card);

/* Someone who has just read the rules of ultimate: takes a small board if that is one move away,
 * and else tries not to hand the other side one. */
parlor_move move_as_beginner(const match *m, void *unused);

#endif
