/* Views and events as plain text. */
#ifndef KIT_BOARD_H
#define KIT_BOARD_H

#include "kit/base/buffer.h"

#include <parlor/table.h>

extern const char *const direction_names[PARLOR_DOWN + 1];

/* Asks a game for its view, after blanking it as the ABI promises. */
void view_of(const parlor_game *game, const void *state, parlor_view *view);

/* The first cell whose labels differ in two views of one size, or -1. */
int view_difference(const parlor_view *a, const parlor_view *b);

/* "a1" is the top left cell; the letter is the column. */
void cell_name(int cell, int columns, char name[PARLOR_WORD]);

/* Returns the cell with that lower-case name, or -1. */
int cell_parse(const char *name, int rows, int columns);

/* Whether moves are made by choosing a cell rather than a direction. */
bool view_takes_cells(const parlor_view *view);

/* "X" in a game for two, and the player's name in a game for one. */
const char *table_side_name(const parlor_table *table, int seat);

enum { MOST_COUNTERS = 2 * PARLOR_MAX_COUNTERS + PARLOR_MAX_SEATS + 1 };

/* The game's counters, the scoreboard of a game for two, then the services' counters. */
size_t table_counters(const parlor_table *table, parlor_counter counters[MOST_COUNTERS]);

/* Appends the labels as rows of text, each with its newline. */
void board_add_grid(buffer *out, const parlor_view *view, const parlor_details *details);

/* Appends a line on the regions that each side has won, and one on where to play, if need be. */
void board_add_regions(buffer *out, const parlor_table *table);

/* Appends an event for a person: what happened, the counters, the grid and the status. */
void board_add_event(buffer *out, const parlor_event *event);

#endif
