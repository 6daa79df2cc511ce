/* Quarters: a small game with a state that its labels do not show, regions and its own opponents.
 * A move is a cell, from 0 in reading order. */
#include <parlor/game.h>
#include <parlor/player.h>

#include <stdio.h>
#include <string.h>

enum { SIDE = 4, CELLS = SIDE * SIDE, QUARTERS = 4, NONE = QUARTERS };

typedef struct board {
    uint8_t stones[CELLS]; /* 0 for none, else the seat + 1 */
    uint8_t count;
    uint8_t barred; /* the quarter of the last move; no label shows it */
} board;

static const char *const LABELS[] = {"", "A", "B"};
static const char *const NAMES[] = {"nw", "ne", "sw", "se", [NONE] = ""};

static int quarter_of(int cell) {
    return cell / (2 * SIDE) * 2 + cell % SIDE / 2;
}

static int stones_in(const board *b, int quarter, int stone) {
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        count += quarter_of(cell) == quarter && b->stones[cell] == stone;
    return count;
}

static int owner_of(const board *b, int quarter) {
    return stones_in(b, quarter, 1) > 2 ? 0 : stones_in(b, quarter, 2) > 2 ? 1 : PARLOR_NOBODY;
}

static bool is_legal(const board *b, int cell) {
    return cell >= 0 && cell < CELLS && !b->stones[cell] && quarter_of(cell) != b->barred;
}

static size_t moves(const void *state, parlor_move legal[PARLOR_MAX_MOVES]) {
    size_t count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        if (is_legal(state, cell))
            legal[count++] = (parlor_move)cell;
    return count;
}

static int play(void *state, parlor_move move, parlor_effects *effects) {
    board *b = state;
    if (!is_legal(b, move))
        return PARLOR_EILLEGAL;
    b->stones[move] = (uint8_t)(1 + b->count++ % 2);
    b->barred = (uint8_t)quarter_of(move);
    return 0;
}

static parlor_standing standing(const void *state) {
    const board *b = state;
    parlor_move legal[PARLOR_MAX_MOVES];
    if (moves(b, legal))
        return (parlor_standing){b->count % 2, PARLOR_PLAYING, PARLOR_NOBODY, 0};
    int lead = 0;
    for (int quarter = 0; quarter < QUARTERS; quarter++)
        lead += (owner_of(b, quarter) == 0) - (owner_of(b, quarter) == 1);
    return lead ? (parlor_standing){PARLOR_NOBODY, PARLOR_WON, lead < 0, 0}
                : (parlor_standing){PARLOR_NOBODY, PARLOR_DRAW, PARLOR_NOBODY, 0};
}

static int setup(void *state, const char *const *values, parlor_error *error) {
    *(board *)state = (board){.barred = NONE};
    return 0;
}

/* The labels may come from a damaged log, so they are checked. */
static int load(void *state, const parlor_view *from, const parlor_standing *standing,
                parlor_error *error) {
    board b = {.barred = NONE};
    int lead = 0;
    bool sound = true;
    for (int cell = 0; cell < CELLS; cell++) {
        const char *label = from->cells[cell].label;
        int stone = strcmp(label, LABELS[1]) == 0 ? 1 : strcmp(label, LABELS[2]) == 0 ? 2 : 0;
        sound &= stone || !*label;
        b.stones[cell] = (uint8_t)stone;
        if (stone)
            b.count++;
        lead += (stone == 1) - (stone == 2);
    }
    if (!sound || lead < 0 || lead > 1) {
        snprintf(error->message, sizeof error->message, "no game leads to this board");
        return PARLOR_EINVAL;
    }
    *(board *)state = b;
    return 0;
}

static void write_extra(const void *state, char extra[PARLOR_EXTRA]) {
    snprintf(extra, PARLOR_EXTRA, "%s", NAMES[((const board *)state)->barred]);
}

/* This follows `load`. The word is checked for the same reason. */
static int read_extra(void *state, const char *extra, parlor_error *error) {
    for (int quarter = 0; quarter <= NONE; quarter++)
        if (strcmp(extra, NAMES[quarter]) == 0) {
            ((board *)state)->barred = (uint8_t)quarter;
            return 0;
        }
    snprintf(error->message, sizeof error->message, "there is no such quarter");
    return PARLOR_EINVAL;
}

static size_t regions(const void *state, parlor_region quarters[PARLOR_MAX_REGIONS]) {
    for (int quarter = 0; quarter < QUARTERS; quarter++) {
        parlor_region *r = &quarters[quarter];
        snprintf(r->name, sizeof r->name, "%s quarter", NAMES[quarter]);
        r->top = (uint8_t)(quarter / 2 * 2);
        r->left = (uint8_t)(quarter % 2 * 2);
        r->rows = r->columns = 2;
        r->owner = (int8_t)owner_of(state, quarter);
        r->closed = !stones_in(state, quarter, 0);
    }
    return QUARTERS;
}

static void view(const void *state, parlor_view *view) {
    const board *b = state;
    view->rows = view->columns = SIDE;
    for (int i = 0; i < CELLS; i++) {
        parlor_cell *cell = &view->cells[i];
        snprintf(cell->label, sizeof cell->label, "%s", LABELS[b->stones[i]]);
        cell->style = b->stones[i] ? PARLOR_PIECE : PARLOR_EMPTY;
        cell->shade = b->stones[i] == 2;
        cell->move = (parlor_move)i;
    }
    parlor_standing now = standing(b);
    if (now.status == PARLOR_DRAW)
        snprintf(view->status, sizeof view->status, "Draw");
    else
        snprintf(view->status, sizeof view->status, now.turn < 0 ? "%s wins" : "%s to move",
                 LABELS[1 + (now.turn < 0 ? now.winner : now.turn)]);
}

static parlor_move parse_move(const void *state, const char *text) {
    bool valid = text[0] >= 'a' && text[0] <= 'd' && text[1] >= '1' && text[1] <= '4' && !text[2];
    return (parlor_move)(valid ? (text[1] - '1') * SIDE + text[0] - 'a' : PARLOR_NO_MOVE);
}

static void name_move(const void *state, parlor_move move, char name[PARLOR_WORD]) {
    snprintf(name, PARLOR_WORD, "%c%d", 'a' + move % SIDE, move / SIDE + 1);
}

/* Every legal move, best first: it prefers the quarters in which it has most stones. */
static int rank_greedily(const parlor_question *question, parlor_ranking *ranking) {
    const board *b = question->state;
    ranking->scale = PARLOR_SCALE_ORDER;
    ranking->count = 0;
    for (int own = 3; own >= 0; own--)
        for (int cell = 0; cell < CELLS; cell++)
            if (is_legal(b, cell) && stones_in(b, quarter_of(cell), 1 + b->count % 2) == own)
                ranking->moves[ranking->count++] = (parlor_ranked){(parlor_move)cell, own};
    return 0;
}

static const parlor_opponent opponents[] = {
    {"greedy", "builds its own quarters, and never blocks", .rank = rank_greedily},
    {"careful", "searches a little", .player = "mcts", .effort = 5},
    {0},
};

static const parlor_game game = {
    .title = "Quarters",
    .rules = "Take turns to lay a stone, but never in the quarter of the last one. Three stones "
             "take a quarter. When no move is left, the side with more quarters wins.",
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
    .write_extra = write_extra,
    .read_extra = read_extra,
    .regions = regions,
    .opponents = opponents,
};

PARLOR_PLUGIN(.kind = PARLOR_GAME, .name = "quarters", .version = "1.0",
              .summary = "stones in four quarters", .game = &game);
