/* Ultimate tic-tac-toe as a game plugin. */
#include "notation.h"
#include "opponents.h"
#include "reasons.h"

#include "kit/present/board.h"
#include "kit/rules/marks.h"

enum { BOARD };

static const parlor_option options[] = {
    [BOARD] = {"board", "ROWS", NULL, NULL,
               "start from a position: nine rows such as x.o....../..., a code or @FILE",
               PARLOR_OPTION_POSITION},
    {0},
};

static int setup(void *state, const char *const *values, parlor_error *error) {
    *(board *)state = (board){.sent = ANY_BOARD};
    return values[BOARD] ? notation_parse(state, values[BOARD], error) : 0;
}

static int load(void *state, const parlor_view *from, const parlor_standing *standing,
                parlor_error *error) {
    char marks[PARLOR_MAX_CELLS];
    return marks_read(marks, from, error) < 0 ? PARLOR_EINVAL
                                              : board_from_marks(state, marks, error);
}

static parlor_standing standing(const void *state) {
    const board *b = state;
    if (!board_is_over(b))
        return (parlor_standing){b->turn, PARLOR_PLAYING, PARLOR_NOBODY, 0};
    int winner = board_winner(b);
    return (parlor_standing){PARLOR_NOBODY, winner < 0 ? PARLOR_DRAW : PARLOR_WON, winner, 0};
}

static bool is_winning(const board *b, int small) {
    return lines_of[b->won[!b->turn]].complete >> small & 1;
}

static void view(const void *state, parlor_view *view) {
    const board *b = state;
    view->rows = view->columns = NINE;
    for (int move = 0; move < CELLS; move++) {
        int small = move / NINE, spot = move % NINE;
        parlor_cell *cell = &view->cells[board_transpose(move)];
        cell->move = (parlor_move)move;
        cell->winning =
            is_winning(b, small) && lines_of[b->marks[!b->turn][small]].complete >> spot & 1;
        if (!(board_free_spots(b, (unsigned)small) >> spot & 1))
            marks_put(cell, b->marks[1][small] >> spot & 1);
    }
    marks_describe(view, standing(b));
}

static size_t regions(const void *state, parlor_region smalls[PARLOR_MAX_REGIONS]) {
    const board *b = state;
    for (unsigned small = 0; small < NINE; small++) {
        parlor_region *r = &smalls[small];
        PRINT(r->name, "%s", board_names[small]);
        r->top = (uint8_t)(small / 3 * 3);
        r->left = (uint8_t)(small % 3 * 3);
        r->rows = r->columns = 3;
        if ((b->won[0] | b->won[1]) >> small & 1)
            r->owner = (int8_t)(b->won[1] >> small & 1);
        r->closed = r->owner >= 0 || !board_free_spots(b, small);
        r->winning = is_winning(b, (int)small);
    }
    return NINE;
}

static size_t moves(const void *state, parlor_move legal[PARLOR_MAX_MOVES]) {
    return board_moves(state, legal);
}

static int play(void *state, parlor_move move, parlor_effects *effects) {
    unsigned small = (unsigned)move / NINE, spot = (unsigned)move % NINE;
    if (small >= NINE || !(board_choices(state) >> small & 1) ||
        !(board_free_spots(state, small) >> spot & 1))
        return PARLOR_EILLEGAL;
    board_play(state, small, spot);
    if (effects) {
        uint8_t cell = (uint8_t)board_transpose(move);
        effects->items[effects->count++] = (parlor_effect){PARLOR_APPEAR, cell, cell};
    }
    return 0;
}

static parlor_move parse_move(const void *state, const char *text) {
    int cell = cell_parse(text, NINE, NINE);
    return (parlor_move)(cell < 0 ? PARLOR_NO_MOVE : board_transpose(cell));
}

static void name_move(const void *state, parlor_move move, char name[PARLOR_WORD]) {
    cell_name(board_transpose(move), NINE, name);
}

/* Endings are the easier to work out, so they come first. */
static int stage(const void *state) {
    return __builtin_popcount(((const board *)state)->closed) < 4;
}

static const parlor_game game = {
    .title = "Ultimate tic-tac-toe",
    .rules =
        "Three in a row win a small board, and three small boards in a row win the game. X "
        "begins anywhere. Your move sends the other side to the small board that matches its "
        "cell: a top left cell sends them to the top left board. If that board is won or full, "
        "they may play in any open one. With no open board and no line, it is a draw.",
    .seats = 2,
    .seat_names = {"X", "O"},
    .state_size = sizeof(board),
    .setup = setup,
    .load = load,
    .standing = standing,
    .view = view,
    .moves = moves,
    .play = play,
    .parse_move = parse_move,
    .name_move = name_move,
    .coach = "hard",
    .code = notation_code,
    .pieces = marks_pieces,
    .write_extra = notation_write_extra,
    .read_extra = notation_read_extra,
    .regions = regions,
    .opponents = opponents,
    .explain = reasons_explain,
    .stages = "the ending|the middle game",
    .stage = stage,
};

PARLOR_PLUGIN(.kind = PARLOR_GAME, .name = "ultimate", .version = PARLOR_VERSION,
              .summary = "nine boards of tic-tac-toe in one", .options = options, .game = &game);
