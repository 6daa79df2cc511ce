/* A game with all that 1.1 added for games: fill a row of six from the left, one or two cells at a
 * time. Two may not follow two, which only the extra shows. Whoever fills the last cell wins. */
#include <parlor/player.h>

#include <stdio.h>
#include <string.h>

enum { CELLS = 6 };

typedef struct row {
    int filled;
    int turn;
    bool after_two;
} row;

static int setup(void *state, const char *const *values, parlor_error *error) {
    return 0;
}

static int load(void *state, const parlor_view *board, const parlor_standing *now,
                parlor_error *error) {
    row *r = state;
    *r = (row){0};
    for (; r->filled < CELLS && *board->cells[r->filled].label; r->filled++)
        r->turn = board->cells[r->filled].label[0] == 'A';
    return 0;
}

static parlor_standing standing(const void *state) {
    const row *r = state;
    if (r->filled == CELLS)
        return (parlor_standing){PARLOR_NOBODY, PARLOR_WON, 1 - r->turn, 0};
    return (parlor_standing){r->turn, PARLOR_PLAYING, PARLOR_NOBODY, 0};
}

static void view(const void *state, parlor_view *view) {
    const row *r = state;
    view->rows = 1;
    view->columns = CELLS;
    for (int i = 0; i < r->filled; i++)
        view->cells[i] =
            (parlor_cell){{r->turn ? 'A' : 'B'}, PARLOR_PIECE, !r->turn, false, PARLOR_NO_MOVE};
    view->directions[PARLOR_LEFT] = 1;
    view->directions[PARLOR_RIGHT] = 2;
    snprintf(view->status, sizeof view->status, "%d to fill", CELLS - r->filled);
}

static size_t moves(const void *state, parlor_move legal[PARLOR_MAX_MOVES]) {
    const row *r = state;
    legal[0] = 1;
    legal[1] = 2;
    return r->filled == CELLS ? 0 : r->after_two || r->filled == CELLS - 1 ? 1 : 2;
}

static int play(void *state, parlor_move move, parlor_effects *effects) {
    row *r = state;
    parlor_move legal[PARLOR_MAX_MOVES];
    if (move < 1 || (size_t)move > moves(r, legal))
        return PARLOR_EILLEGAL;
    *r = (row){r->filled + move, !r->turn, move == 2};
    return 0;
}

static parlor_move parse_move(const void *state, const char *text) {
    return (parlor_move)(!strcmp(text, "one") ? 1 : !strcmp(text, "two") ? 2 : PARLOR_NO_MOVE);
}

static void name_move(const void *state, parlor_move move, char name[PARLOR_WORD]) {
    snprintf(name, PARLOR_WORD, "%s", move == 1 ? "one" : "two");
}

static void write_extra(const void *state, char extra[PARLOR_EXTRA]) {
    snprintf(extra, PARLOR_EXTRA, "%s", ((const row *)state)->after_two ? "short" : "");
}

static int read_extra(void *state, const char *extra, parlor_error *error) {
    ((row *)state)->after_two = *extra;
    return 0;
}

static size_t regions(const void *state, parlor_region halves[PARLOR_MAX_REGIONS]) {
    int filled = ((const row *)state)->filled;
    halves[0] = (parlor_region){"near half", 0, 0, 1, 3, PARLOR_NOBODY, filled >= 3, false};
    halves[1] = (parlor_region){"far half", 0, 3, 1, 3, PARLOR_NOBODY, filled == CELLS, false};
    return 2;
}

static int rank_timidly(const parlor_question *question, parlor_ranking *ranking) {
    parlor_move legal[PARLOR_MAX_MOVES];
    ranking->scale = PARLOR_SCALE_ORDER;
    ranking->count = moves(question->state, legal);
    for (size_t i = 0; i < ranking->count; i++)
        ranking->moves[i] = (parlor_ranked){legal[i], -legal[i]};
    return 0;
}

static const parlor_opponent opponents[] = {
    {.name = "timid", .about = "always fills one", .rank = rank_timidly}, {0}};

static const parlor_game game = {.title = "Hop",
                                 .rules = "Fill the last cell.",
                                 .seats = 2,
                                 .seat_names = {"A", "B"},
                                 .state_size = sizeof(row),
                                 .setup = setup,
                                 .load = load,
                                 .standing = standing,
                                 .view = view,
                                 .moves = moves,
                                 .play = play,
                                 .parse_move = parse_move,
                                 .name_move = name_move,
                                 .coach = "seer",
                                 .write_extra = write_extra,
                                 .read_extra = read_extra,
                                 .regions = regions,
                                 .opponents = opponents};

PARLOR_PLUGIN(.kind = PARLOR_GAME, .name = "hop", .version = "1", .summary = "a row of six",
              .game = &game);
