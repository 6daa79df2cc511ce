/* Reads a board in any of its written forms. */
#ifndef GAME_2048_PARSE_H
#define GAME_2048_PARSE_H

#include "board.h"

/* Fills the cells. A size of 0 follows from the text; any other must agree with it.
 * Returns 0 or PARLOR_EINVAL. */
int board_parse(board *b, const char *text, parlor_error *error);

#endif
