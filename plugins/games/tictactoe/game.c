/* Tic-tac-toe as a game plugin. */
#include "reasons.h"

#include "kit/present/board.h"
#include "kit/rules/marks.h"

#include <ctype.h>

enum { BOARD };

static const parlor_option options[] = {
    [BOARD] = {"board", "ROWS", NULL, NULL,
               "start from a position: rows such as x.o/.x./..., a code or @FILE",
               PARLOR_OPTION_POSITION},
    {0},
};

static int take_marks(grid *into, const char *marks, parlor_error *error) {
    grid g = {{0, 0}};
    for (int cell = 0; cell < CELLS; cell++)
        if (marks[cell] != '.')
            g.marks[marks[cell] == 'o'] |= (uint16_t)(1U << cell);
    int counts[] = {__builtin_popcount(g.marks[0]), __builtin_popcount(g.marks[1])};
    if (marks_check_turns(counts, (bool[]){lines_in(g.marks[0]), lines_in(g.marks[1])}, error) < 0)
        return PARLOR_EINVAL;
    *into = g;
    return 0;
}

static int setup(void *state, const char *const *values, parlor_error *error) {
    char marks[PARLOR_MAX_CELLS];
    if (!values[BOARD])
        return 0;
    return marks_parse(marks, SIDE, values[BOARD], error) < 0 ? PARLOR_EINVAL
                                                              : take_marks(state, marks, error);
}

static int load(void *state, const parlor_view *board, const parlor_standing *standing,
                parlor_error *error) {
    char marks[PARLOR_MAX_CELLS];
    return marks_read(marks, board, error) < 0 ? PARLOR_EINVAL : take_marks(state, marks, error);
}

static parlor_standing standing(const void *state) {
    const grid *g = state;
    int turn = lead_of_x(g);
    if (lines_in(g->marks[1 - turn]))
        return (parlor_standing){PARLOR_NOBODY, PARLOR_WON, 1 - turn, 0};
    if ((g->marks[0] | g->marks[1]) == FULL)
        return (parlor_standing){PARLOR_NOBODY, PARLOR_DRAW, PARLOR_NOBODY, 0};
    return (parlor_standing){turn, PARLOR_PLAYING, PARLOR_NOBODY, 0};
}

static void view(const void *state, parlor_view *view) {
    const grid *g = state;
    unsigned winning = lines_in(g->marks[0]) | lines_in(g->marks[1]);
    view->rows = view->columns = SIDE;
    for (int i = 0; i < CELLS; i++) {
        parlor_cell *cell = &view->cells[i];
        cell->move = (parlor_move)i;
        cell->winning = winning >> i & 1;
        if ((g->marks[0] | g->marks[1]) >> i & 1)
            marks_put(cell, g->marks[1] >> i & 1);
    }
    marks_describe(view, standing(g));
}

static size_t moves(const void *state, parlor_move legal[PARLOR_MAX_MOVES]) {
    size_t count = 0;
    for (unsigned open = open_cells(state); open; open &= open - 1)
        legal[count++] = (parlor_move)__builtin_ctz(open);
    return count;
}

static int play(void *state, parlor_move move, parlor_effects *effects) {
    grid *g = state;
    if (move < 0 || move >= CELLS || !(open_cells(g) >> move & 1))
        return PARLOR_EILLEGAL;
    *g = grid_after(*g, move);
    if (effects)
        effects->items[effects->count++] =
            (parlor_effect){PARLOR_APPEAR, (uint8_t)move, (uint8_t)move};
    return 0;
}

static parlor_move parse_move(const void *state, const char *text) {
    if (text[0] >= '1' && text[0] <= '9' && !text[1])
        return (parlor_move)(text[0] - '1');
    return (parlor_move)cell_parse(text, SIDE, SIDE);
}

static void name_move(const void *state, parlor_move move, char name[PARLOR_WORD]) {
    cell_name(move, SIDE, name);
}

static void code(const parlor_view *board, const parlor_standing *standing, const char *extra,
                 char text[PARLOR_CODE]) {
    for (int i = 0; i < CELLS; i++)
        text[i] = (char)(*board->cells[i].label ? tolower(*board->cells[i].label) : '.');
    text[CELLS] = '\0';
}

static const parlor_game game = {
    .title = "Tic-tac-toe",
    .rules = "Three of your marks in a row, a column or a diagonal win. X and O take turns to mark "
             "an empty cell, and X begins. A full board without such a line is a tie.",
    .seats = 2,
    .seat_names = {"X", "O"},
    .state_size = sizeof(grid),
    .setup = setup,
    .load = load,
    .standing = standing,
    .view = view,
    .moves = moves,
    .play = play,
    .parse_move = parse_move,
    .name_move = name_move,
    .coach = "perfect",
    .code = code,
    .pieces = marks_pieces,
    .explain = reasons_explain,
    .stages = STAGES,
    .stage = reasons_stage,
};

PARLOR_PLUGIN(.kind = PARLOR_GAME, .name = "tictactoe", .version = PARLOR_VERSION,
              .summary = "three in a row, against a friend or the computer", .options = options,
              .game = &game);
