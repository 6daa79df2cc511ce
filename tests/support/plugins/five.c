/* Five in a row on 15 by 15, as plainly as an outsider might write it: no effects, and nothing of
 * ABI 1.1. */
#include "kit/present/board.h"

enum { SIDE = 15, CELLS = SIDE * SIDE, NEEDED = 5 };

typedef struct board {
    uint8_t stones[CELLS]; /* 0 for none, else the seat + 1 */
    uint8_t count;
    bool won;
} board;

static const char *const LABELS[] = {"", "B", "W"};

static int run_length(const board *b, int cell, int down, int right) {
    int length = 0, row = cell / SIDE + down, column = cell % SIDE + right;
    for (; row >= 0 && row < SIDE && column >= 0 && column < SIDE &&
           b->stones[row * SIDE + column] == b->stones[cell];
         row += down, column += right)
        length++;
    return length;
}

static bool in_a_line(const board *b, int cell) {
    static const int ways[][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    for (size_t i = 0; b->stones[cell] && i < COUNT_OF(ways); i++)
        if (1 + run_length(b, cell, ways[i][0], ways[i][1]) +
                run_length(b, cell, -ways[i][0], -ways[i][1]) >=
            NEEDED)
            return true;
    return false;
}

static int setup(void *state, const char *const *values, parlor_error *error) {
    return 0;
}

static int load(void *state, const parlor_view *from, const parlor_standing *standing,
                parlor_error *error) {
    board b = {0};
    for (int cell = 0; cell < CELLS; cell++)
        if (*from->cells[cell].label) {
            b.stones[cell] = str_equal(from->cells[cell].label, LABELS[1]) ? 1 : 2;
            b.count++;
        }
    for (int cell = 0; cell < CELLS; cell++)
        b.won |= in_a_line(&b, cell);
    *(board *)state = b;
    return 0;
}

static parlor_standing standing(const void *state) {
    const board *b = state;
    if (b->won)
        return (parlor_standing){PARLOR_NOBODY, PARLOR_WON, 1 - b->count % 2, 0};
    if (b->count == CELLS)
        return (parlor_standing){PARLOR_NOBODY, PARLOR_DRAW, PARLOR_NOBODY, 0};
    return (parlor_standing){b->count % 2, PARLOR_PLAYING, PARLOR_NOBODY, 0};
}

static void view(const void *state, parlor_view *view) {
    const board *b = state;
    view->rows = view->columns = SIDE;
    for (int i = 0; i < CELLS; i++) {
        parlor_cell *cell = &view->cells[i];
        PRINT(cell->label, "%s", LABELS[b->stones[i]]);
        cell->style = b->stones[i] ? PARLOR_PIECE : PARLOR_EMPTY;
        cell->shade = b->stones[i] == 2;
        cell->winning = b->won && in_a_line(b, i);
        cell->move = (parlor_move)i;
    }
    PRINT(view->status, "%s",
          standing(b).turn < 0 ? "Over"
          : b->count % 2       ? "W to move"
                               : "B to move");
}

static size_t moves(const void *state, parlor_move legal[PARLOR_MAX_MOVES]) {
    const board *b = state;
    size_t count = 0;
    for (int cell = 0; !b->won && cell < CELLS; cell++)
        if (!b->stones[cell])
            legal[count++] = (parlor_move)cell;
    return count;
}

static int play(void *state, parlor_move move, parlor_effects *effects) {
    board *b = state;
    if (move < 0 || move >= CELLS || b->won || b->stones[move])
        return PARLOR_EILLEGAL;
    b->stones[move] = (uint8_t)(1 + b->count++ % 2);
    b->won = in_a_line(b, move);
    return 0;
}

static parlor_move parse_move(const void *state, const char *text) {
    return (parlor_move)cell_parse(text, SIDE, SIDE);
}

static void name_move(const void *state, parlor_move move, char name[PARLOR_WORD]) {
    cell_name(move, SIDE, name);
}

static const parlor_game game = {
    .title = "Five in a row",
    .rules = "Take turns to lay a stone. Five of yours in a line win.",
    .seats = 2,
    .seat_names = {"B", "W"},
    .state_size = sizeof(board),
    .setup = setup,
    .load = load,
    .standing = standing,
    .view = view,
    .moves = moves,
    .play = play,
    .parse_move = parse_move,
    .name_move = name_move,
};

PARLOR_PLUGIN(.kind = PARLOR_GAME, .name = "five", .version = "1.0",
              .summary = "five stones in a line", .game = &game);
