/* The 2048 board and how tiles slide on it. */
#ifndef GAME_2048_BOARD_H
#define GAME_2048_BOARD_H

#include <parlor/game.h>

enum { LARGEST_SIZE = 8, WINNING_RANK = 11 };

/* A tile's rank is its power of two; 0 is an empty cell. */
typedef struct board {
    int64_t score;
    uint8_t ranks[LARGEST_SIZE * LARGEST_SIZE];
    uint8_t size;
    uint8_t spawns_due;
    bool twos; /* the `twos` rules */
} board;

/* Slides and scores. Returns false, with nothing changed, if no tile can move that way. */
bool board_slide(board *b, parlor_direction direction, parlor_effects *effects);

bool board_is_stuck(const board *b);
int board_highest_rank(const board *b);

/* Returns the rank of "0" or of a power of two up to 2^`highest`, else -1. */
int rank_parse(const char *text, int highest);

/* Fills the cells from the text of --board. Returns 0 or PARLOR_EINVAL. */
int board_parse(board *b, const char *text, parlor_error *error);

#endif
