/* For games that X and O play on a square by marking cells: reading boards, and showing them. */
#ifndef KIT_MARKS_H
#define KIT_MARKS_H

#include <parlor/game.h>

/* Kinds of reason that such games share. */
#define MISSED_WIN "missing a win"
#define MISSED_BLOCK "missing a block"
#define MISSED_FORK "missing a fork"
#define ALLOWED_FORK "allowing a fork"

/* Reads `side` rows, or all their cells in one. Each cell becomes 'x', 'o' or '.', in reading
 * order. Returns 0 or PARLOR_EINVAL. */
int marks_parse(char marks[PARLOR_MAX_CELLS], size_t side, const char *text, parlor_error *error);

/* The same from the labels of a view. */
int marks_read(char marks[PARLOR_MAX_CELLS], const parlor_view *board, parlor_error *error);

/* A cell with the mark of a seat: X for the first. */
void marks_put(parlor_cell *cell, int seat);

/* For a game's `pieces`. */
size_t marks_pieces(parlor_cell pieces[PARLOR_MAX_PIECES]);

/* Writes the status and the banner. */
void marks_describe(parlor_view *view, parlor_standing now);

/* Returns 0 if the seats can have made these numbers of moves in turn, with none after the game was
 * won; else PARLOR_EINVAL. */
int marks_check_turns(const int counts[2], const bool has_won[2], parlor_error *error);

#endif
