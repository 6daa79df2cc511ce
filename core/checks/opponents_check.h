/* The part of a game's conformance that concerns its own opponents. Each returns 0 or PARLOR_EFAIL.
 */
#ifndef CHECKS_OPPONENTS_CHECK_H
#define CHECKS_OPPONENTS_CHECK_H

#include "match/computers.h"

/* That the coach exists, and that each opponent is described. */
int opponents_check_offer(computers *players, const parlor_plugin *game, parlor_error *error);

/* That each opponent ranks every legal move of the match's position, and always alike. */
int opponents_check(computers *players, const match *m, parlor_error *error);

#endif
