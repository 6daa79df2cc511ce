/* The 2048 board and how tiles slide on it. */
#ifndef GAME_2048_BOARD_H
#define GAME_2048_BOARD_H

#include <parlor/game.h>

enum { SMALLEST_SIZE = 3, USUAL_SIZE = 4, LARGEST_SIZE = 8 };

enum {
    WINNING_RANK = 11,
    HIGHEST_USUAL_RANK = 17, /* that play can reach on a board of the usual size */
    HIGHEST_GIVEN_RANK = 30,
    /* Sixty-four tiles of 2^30 merge into 2^36. From 2^40, merges still fit a label. */
    HIGHEST_LOADED_RANK = 40,
};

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

/* The size of the board that has so many cells, or 0. */
int board_size_for(size_t cells);

/* Returns the rank of 0 or of a power of two from 2 to 2^`highest`, else -1. */
int rank_of(uint64_t value, int highest);

/* The same for decimal digits. */
int rank_parse(const char *text, int highest);

#endif
