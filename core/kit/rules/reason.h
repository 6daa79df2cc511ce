/* For a game's `explain`. */
#ifndef KIT_REASON_H
#define KIT_REASON_H

#include "kit/base/common.h"

#include <parlor/game.h>

/* Fills in a reason, and returns true. */
PRINTF_LIKE(3, 4) bool reason_give(parlor_reason *r, const char *kind, const char *pattern, ...);

#endif
