/* Reads a board of X, O and empty cells: nine in a row, or three rows, with or without lines. */
#ifndef TICTACTOE_PARSE_H
#define TICTACTOE_PARSE_H

#include <parlor/game.h>

enum { SIDE = 3, CELLS = 9 };

/* Sets a bit in marks[0] for each X and in marks[1] for each O. Returns 0 or PARLOR_EINVAL. */
int marks_parse(uint16_t marks[2], const char *text, parlor_error *error);

#endif
