/* The part of a game's conformance that concerns positions as text: its codes, its pieces and the
 * options that it infers. Each returns 0 or PARLOR_EFAIL. */
#ifndef CHECKS_NOTATION_CHECK_H
#define CHECKS_NOTATION_CHECK_H

#include "match/match.h"

/* What the game offers fits together. */
int notation_check_offer(const parlor_plugin *plugin, parlor_error *error);

/* The position of `m`, which `view` shows, reads back from its code and from its rows. */
int notation_check(const match *m, const parlor_view *view, parlor_error *error);

#endif
