/* What stands around a board in a file or a message, and is no part of it. */
#ifndef GAME_2048_PROSE_H
#define GAME_2048_PROSE_H

#include <stddef.h>

enum { TITLE_SHOWN = 32 };

/* The length of a spreadsheet's "#REF!", "#NAME?" or "#N/A" at the start of `text`, or 0. */
size_t failed_cell(const char *text);

/* Blanks comments, rules, the program text around a list, and the lines of words above and below
 * the rows. `title` gets the beginning of the one of those lines that was nearest, or "". */
void prose_blank(char *text, char title[TITLE_SHOWN]);

#endif
