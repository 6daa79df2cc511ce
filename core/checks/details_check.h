/* The conformance suite's checks of a game's regions and of its own opponents. Each returns 0 or
 * PARLOR_EFAIL. */
#ifndef CHECKS_DETAILS_CHECK_H
#define CHECKS_DETAILS_CHECK_H

#include "match/computers.h"

/* `first` holds the details of the game's first position, and `view` is the match's. */
int regions_check(const match *m, const parlor_view *view, const parlor_details *first,
                  parlor_error *error);

/* That the coach exists, and that each opponent is described. */
int opponents_check_offer(computers *players, const parlor_plugin *game, parlor_error *error);

/* That each opponent ranks every legal move of the match's position, and always alike. */
int opponents_check(computers *players, const match *m, parlor_error *error);

#endif
