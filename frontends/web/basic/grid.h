/* The board of /basic, as a table. */
#ifndef WEB_BASIC_GRID_H
#define WEB_BASIC_GRID_H

#include "kit/base/buffer.h"

#include <parlor/table.h>

/* Each move gets a button if `is_playable`. */
void grid_add(buffer *out, const parlor_table *table, bool is_playable);

#endif
