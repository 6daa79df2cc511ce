/* Positions as text. The labels do not show to which board the mover was sent, so that is the
 * game's extra: a word such as "top-left", or "" for a free choice. */
#ifndef ULTIMATE_NOTATION_H
#define ULTIMATE_NOTATION_H

#include "board.h"

/* Reads rows or a code. Returns 0 or PARLOR_EINVAL. */
int notation_parse(board *b, const char *text, parlor_error *error);

/* These are the game's functions of the same names. */
void notation_write_extra(const void *state, char extra[PARLOR_EXTRA]);
int notation_read_extra(void *state, const char *extra, parlor_error *error);
void notation_code(const parlor_view *view, const parlor_standing *standing, const char *extra,
                   char code[PARLOR_CODE]);

#endif
