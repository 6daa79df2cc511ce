/* The rules. There are nine small boards of nine spots, both counted from 0 in reading order, and a
 * move is 9 * board + spot. A set of boards or of spots has a bit for each. */
#ifndef ULTIMATE_BOARD_H
#define ULTIMATE_BOARD_H

#include <parlor/game.h>

enum { NINE = 9, CELLS = NINE * NINE, ALL_NINE = 0777, ANY_BOARD = NINE };

typedef struct board {
    uint16_t marks[2][NINE]; /* for each seat and small board, the spots taken */
    uint16_t won[2];         /* for each seat, the small boards */
    uint16_t closed;         /* those that are won or full; all, once the game is won */
    uint8_t sent;            /* the open board in which the next move must be, or ANY_BOARD */
    uint8_t turn;
} board;

/* For each set of nine: the members of its lines, and what it lacks for one more. */
typedef struct line_facts {
    uint16_t complete;
    uint16_t completing;
} line_facts;

extern line_facts lines_of[ALL_NINE + 1];

static inline unsigned board_free_spots(const board *b, unsigned small) {
    return ALL_NINE & ~(unsigned)(b->marks[0][small] | b->marks[1][small]);
}

/* The free spots that would win a small board for `seat`, if it is still open. */
static inline unsigned board_winning_spots(const board *b, unsigned seat, unsigned small) {
    return lines_of[b->marks[seat][small]].completing & board_free_spots(b, small);
}

/* The small boards in which the next move can be made. */
static inline unsigned board_choices(const board *b) {
    return b->sent == ANY_BOARD ? ALL_NINE & ~(unsigned)b->closed : 1U << b->sent;
}

static inline bool board_is_over(const board *b) {
    return b->closed == ALL_NINE;
}

/* A seat, or PARLOR_NOBODY. */
static inline int board_winner(const board *b) {
    return lines_of[b->won[!b->turn]].complete ? !b->turn : PARLOR_NOBODY;
}

static inline void board_send(board *b, unsigned small) {
    b->sent = (uint8_t)(b->closed >> small & 1 ? ANY_BOARD : small);
}

/* Closes a small board if the marks of `seat` there have won or filled it. */
static inline void board_settle(board *b, unsigned seat, unsigned small) {
    if (lines_of[b->marks[seat][small]].complete) {
        b->won[seat] |= (uint16_t)(1U << small);
        b->closed |= (uint16_t)(lines_of[b->won[seat]].complete ? ALL_NINE : 1U << small);
    } else if (!board_free_spots(b, small)) {
        b->closed |= (uint16_t)(1U << small);
    }
}

/* The move must be legal. */
static inline void board_play(board *b, unsigned small, unsigned spot) {
    b->marks[b->turn][small] |= (uint16_t)(1U << spot);
    board_settle(b, b->turn, small);
    board_send(b, spot);
    b->turn ^= 1;
}

size_t board_moves(const board *b, parlor_move moves[CELLS]);

/* Turns a move into its cell of the whole grid, in reading order, and such a cell into its move. */
static inline int board_transpose(int index) {
    return index / 27 * 27 + index / 3 % 3 * 9 + index / 9 % 3 * 3 + index % 3;
}

/* Makes the position with these marks, as kit/rules/marks.h has them, and a free choice of board.
 * Returns 0, or PARLOR_EINVAL with nothing changed. */
int board_from_marks(board *b, const char *marks, parlor_error *error);

/* Each can follow "the": "top left board". */
extern const char *const board_names[NINE];

#endif
