/* A game: take one or two of seven sticks; whoever takes the last one wins. */
#include <parlor/game.h>

#include <stdio.h>

enum { STICKS = 7 };

typedef struct heap {
    int taken;
    int turn;
} heap;

static int setup(void *state, const char *const *values, parlor_error *error) {
    return 0;
}

static int load(void *state, const parlor_view *board, const parlor_standing *now,
                parlor_error *error) {
    heap *h = state;
    for (h->taken = 0; h->taken < STICKS && *board->cells[h->taken].label; h->taken++)
        h->turn = board->cells[h->taken].label[0] == 'A';
    return 0;
}

static parlor_standing standing(const void *state) {
    const heap *h = state;
    if (h->taken == STICKS)
        return (parlor_standing){PARLOR_NOBODY, PARLOR_WON, 1 - h->turn, 0};
    return (parlor_standing){h->turn, PARLOR_PLAYING, PARLOR_NOBODY, 0};
}

static void view(const void *state, parlor_view *view) {
    const heap *h = state;
    view->rows = 1;
    view->columns = STICKS;
    for (int i = 0; i < h->taken; i++)
        view->cells[i] =
            (parlor_cell){{h->turn ? 'A' : 'B'}, PARLOR_PIECE, !h->turn, false, PARLOR_NO_MOVE};
    view->directions[PARLOR_LEFT] = 1;
    view->directions[PARLOR_RIGHT] = 2;
    snprintf(view->status, sizeof view->status, "%d left", STICKS - h->taken);
}

static size_t moves(const void *state, parlor_move legal[PARLOR_MAX_MOVES]) {
    int left = STICKS - ((const heap *)state)->taken;
    legal[0] = 1;
    legal[1] = 2;
    return (size_t)(left < 2 ? left : 2);
}

static int play(void *state, parlor_move move, parlor_effects *effects) {
    heap *h = state;
    if (move < 1 || move > 2 || h->taken + move > STICKS)
        return PARLOR_EILLEGAL;
    *h = (heap){h->taken + move, !h->turn};
    return 0;
}

static parlor_move parse_move(const void *state, const char *text) {
    return (parlor_move)((*text == '1' || *text == '2') && !text[1] ? *text - '0' : PARLOR_NO_MOVE);
}

static void name_move(const void *state, parlor_move move, char name[PARLOR_WORD]) {
    snprintf(name, PARLOR_WORD, "%d", move);
}

static const parlor_game game = {"Nim",      "Take the last stick.",
                                 2,          {"A", "B"},
                                 0,          sizeof(heap),
                                 setup,      load,
                                 standing,   view,
                                 moves,      play,
                                 parse_move, name_move,
                                 NULL,       NULL,
                                 "greedy",   0};

PARLOR_PLUGIN(.kind = PARLOR_GAME, .name = "nim", .version = "1", .summary = "sticks",
              .game = &game);
