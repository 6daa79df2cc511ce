/* The field for a starting position, and the code of the one shown. */
#ifndef WEB_BASIC_POSITION_FIELD_H
#define WEB_BASIC_POSITION_FIELD_H

#include "basic/page.h"

/* `game` is an entry of `games` that has a `position`. */
bool position_field_decides(const json_t *game, const char *option);

/* It holds what the latest command gave it, with the host's answer beside it. */
void position_field_add(buffer *out, const basic_page *p, const json_t *game);

void position_field_add_code(buffer *out, const parlor_table *t);

#endif
