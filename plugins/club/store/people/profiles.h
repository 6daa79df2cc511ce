/* What anyone may know of an account. */
#ifndef CLUB_PROFILES_H
#define CLUB_PROFILES_H

#include "store/store.h"

/* The operand is a name, or "" for the asker. Replies with `player`. */
extern const chore chore_player;

#endif
