/* Connect Four. A move is a column, named 1 to 7. */
#include <parlor/game.h>

#include <stdio.h>
#include <string.h>

enum { ROWS = 6, COLUMNS = 7, CELLS = ROWS * COLUMNS, NEEDED = 4 };

typedef struct board {
    uint8_t discs[CELLS]; /* in reading order: 0 for none, else the seat + 1 */
    uint8_t count;
    bool won; /* by whoever moved last */
} board;

static const char *const LABELS[] = {"", "A", "B"}; /* the theme chooses their colours */

static int run_length(const board *b, int cell, int down, int right) {
    int length = 0;
    int row = cell / COLUMNS + down;
    int column = cell % COLUMNS + right;
    for (; row >= 0 && row < ROWS && column >= 0 && column < COLUMNS;
         row += down, column += right) {
        if (b->discs[row * COLUMNS + column] != b->discs[cell])
            break;
        length++;
    }
    return length;
}

static bool in_a_line(const board *b, int cell) {
    static const int ways[][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    for (int i = 0; b->discs[cell] && i < 4; i++)
        if (1 + run_length(b, cell, ways[i][0], ways[i][1]) +
                run_length(b, cell, -ways[i][0], -ways[i][1]) >=
            NEEDED)
            return true;
    return false;
}

static int setup(void *state, const char *const *values, parlor_error *error) {
    return 0; /* the state arrives zeroed, which is an empty board */
}

static int load(void *state, const parlor_view *from, const parlor_standing *standing,
                parlor_error *error) {
    board b = {0};
    int lead = 0;
    bool sound = true;
    for (int cell = CELLS - 1; cell >= 0; cell--) {
        const char *label = from->cells[cell].label;
        int disc = strcmp(label, LABELS[1]) == 0 ? 1 : strcmp(label, LABELS[2]) == 0 ? 2 : 0;
        sound &= disc ? cell + COLUMNS >= CELLS || b.discs[cell + COLUMNS] : !*label;
        b.discs[cell] = (uint8_t)disc;
        if (disc)
            b.count++;
        lead += (disc == 1) - (disc == 2);
    }
    for (int cell = 0; cell < CELLS; cell++) {
        b.won |= in_a_line(&b, cell);
        sound &= !in_a_line(&b, cell) || b.discs[cell] == 2 - lead;
    }
    if (!sound || lead < 0 || lead > 1) {
        snprintf(error->message, sizeof error->message, "no game leads to this board");
        return PARLOR_EINVAL;
    }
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
    view->rows = ROWS;
    view->columns = COLUMNS;
    for (int i = 0; i < CELLS; i++) {
        parlor_cell *cell = &view->cells[i];
        snprintf(cell->label, sizeof cell->label, "%s", LABELS[b->discs[i]]);
        cell->style = b->discs[i] ? PARLOR_PIECE : PARLOR_EMPTY;
        cell->shade = b->discs[i] == 2;
        cell->winning = b->won && in_a_line(b, i);
        cell->move = (parlor_move)(i % COLUMNS); /* choosing any cell drops a disc in its column */
    }
    parlor_standing now = standing(b);
    if (now.status == PARLOR_DRAW)
        snprintf(view->status, sizeof view->status, "Draw");
    else
        snprintf(view->status, sizeof view->status, b->won ? "%s wins" : "%s to move",
                 LABELS[1 + (b->won ? now.winner : now.turn)]);
    if (now.turn == PARLOR_NOBODY)
        snprintf(view->banner, sizeof view->banner, "%s!", view->status);
    view->mood = b->won ? PARLOR_GOOD : PARLOR_NEUTRAL;
}

static size_t moves(const void *state, parlor_move legal[PARLOR_MAX_MOVES]) {
    const board *b = state;
    size_t count = 0;
    for (int column = 0; !b->won && column < COLUMNS; column++)
        if (!b->discs[column])
            legal[count++] = (parlor_move)column;
    return count;
}

static int play(void *state, parlor_move move, parlor_effects *effects) {
    board *b = state;
    if (move < 0 || move >= COLUMNS || b->won || b->discs[move])
        return PARLOR_EILLEGAL;
    int cell = move;
    while (cell + COLUMNS < CELLS && !b->discs[cell + COLUMNS])
        cell += COLUMNS;
    b->discs[cell] = (uint8_t)(1 + b->count++ % 2);
    b->won = in_a_line(b, cell);
    if (effects)
        effects->items[effects->count++] =
            (parlor_effect){PARLOR_APPEAR, (uint8_t)cell, (uint8_t)cell};
    return 0;
}

static parlor_move parse_move(const void *state, const char *text) {
    bool valid = text[0] >= '1' && text[0] < '1' + COLUMNS && !text[1];
    return (parlor_move)(valid ? text[0] - '1' : PARLOR_NO_MOVE);
}

static void name_move(const void *state, parlor_move move, char name[PARLOR_WORD]) {
    snprintf(name, PARLOR_WORD, "%d", move + 1);
}

static const parlor_game game = {
    .title = "Connect Four",
    .rules = "Take turns to drop a disc into a column. Four of yours in a line win.",
    .seats = 2,
    .seat_names = {"A", "B"},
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

PARLOR_PLUGIN(.kind = PARLOR_GAME, .name = "connect4", .version = "1.0",
              .summary = "four discs in a line", .game = &game);
