/* A board as one word: a digit for the rank of each cell, in reading order. The digits go on from
 * hexadecimal to "g" and "h", and a higher rank is "z" and two decimal digits. */
#ifndef GAME_2048_CODE_H
#define GAME_2048_CODE_H

#include "board.h"

void code_write(const board *b, char code[PARLOR_CODE]);

/* Whether `word` is meant as a code, sound or not. */
bool code_is_meant(const char *word);
bool code_is_sound(const char *word);

/* Sets the size and the cells. Returns 0 or PARLOR_EINVAL. */
int code_read(board *b, const char *word, parlor_error *error);

#endif
