/* The part of a game's conformance that concerns its regions. It returns 0 or PARLOR_EFAIL. */
#ifndef CHECKS_REGIONS_CHECK_H
#define CHECKS_REGIONS_CHECK_H

#include "match/match.h"

/* `first` holds the details of the game's first position, and `view` is the match's. */
int regions_check(const match *m, const parlor_view *view, const parlor_details *first,
                  parlor_error *error);

#endif
