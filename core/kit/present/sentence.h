/* Events as sentences, for screen readers: no grids, no symbols, nothing that needs a screen. */
#ifndef KIT_SENTENCE_H
#define KIT_SENTENCE_H

#include "kit/base/buffer.h"

#include <parlor/table.h>

/* What one listener has been told. All zeroes is nothing yet. */
typedef struct narrator {
    char banner[sizeof((parlor_view *)0)->banner];
    uint32_t regions[PARLOR_MAX_SEATS + 1]; /* those that nobody gets, then each seat's */
    bool knows_regions;
} narrator;

/* Appends whole lines: one for a move, as in "Left. Made 16. New 2 at row 3, column 4. Score
 * 120."; the board row by row when the position is new to the listener; or none. */
void sentence_add_event(buffer *out, narrator *n, const parlor_event *event);

#endif
