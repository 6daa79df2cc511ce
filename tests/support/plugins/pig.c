/* Pig, a game for two with a die. Its moves are words on cells that never change, and it describes
 * no effects. The top row has the scores and the pot; the die lies between the two moves. */
#include "kit/base/common.h"

#include <parlor/game.h>
#include <stdlib.h>

enum { RED, POT, BLUE, ROLL_CELL, DIE, BANK_CELL, CELLS };
enum { ROLL, BANK, GOAL = 20, FACES = 6 };

typedef struct pig {
    int numbers[CELLS];
    int seat;
    int rolling;
} pig;

static const char *const NAMES[] = {"roll", "bank"};

static int setup(void *state, const char *const *values, parlor_error *error) {
    return 0;
}

static int load(void *state, const parlor_view *from, const parlor_standing *standing,
                parlor_error *error) {
    pig *p = state;
    *p = (pig){.seat = standing->turn == 1};
    for (int i = 0; i < CELLS; i++)
        p->numbers[i] = (uint8_t)strtol(from->cells[i].label, NULL, 10);
    return 0;
}

static parlor_standing standing(const void *state) {
    const pig *p = state;
    if (MAX(p->numbers[RED], p->numbers[BLUE]) >= GOAL)
        return (parlor_standing){PARLOR_NOBODY, PARLOR_WON, p->numbers[BLUE] >= GOAL, 0};
    return (parlor_standing){p->rolling ? PARLOR_CHANCE : p->seat, PARLOR_PLAYING, PARLOR_NOBODY,
                             0};
}

static void view(const void *state, parlor_view *view) {
    const pig *p = state;
    view->rows = 2;
    view->columns = 3;
    view->cells[ROLL_CELL].move = ROLL;
    view->cells[BANK_CELL].move = BANK;
    for (int i = 0; i < CELLS; i++) {
        parlor_cell *cell = &view->cells[i];
        if (cell->move != PARLOR_NO_MOVE)
            PRINT(cell->label, "%s", NAMES[cell->move]);
        else if (i != DIE || p->numbers[i])
            PRINT(cell->label, "%d", p->numbers[i]);
        cell->style = *cell->label ? PARLOR_TILE : PARLOR_EMPTY;
        cell->shade = 1;
    }
    PRINT(view->status, "%s",
          standing(p).turn < 0 ? "Over"
          : p->seat            ? "Blue to move"
                               : "Red to move");
}

static size_t moves(const void *state, parlor_move legal[PARLOR_MAX_MOVES]) {
    const pig *p = state;
    legal[0] = ROLL;
    legal[1] = BANK;
    return standing(p).turn < 0 ? 0 : p->numbers[POT] ? 2 : 1;
}

static int play(void *state, parlor_move move, parlor_effects *effects) {
    pig *p = state;
    parlor_move legal[PARLOR_MAX_MOVES];
    if (move < 0 || (size_t)move >= moves(p, legal))
        return PARLOR_EILLEGAL;
    p->numbers[DIE] = 0;
    p->rolling = move == ROLL;
    if (move == BANK) {
        p->numbers[p->seat ? BLUE : RED] += p->numbers[POT];
        p->numbers[POT] = 0;
        p->seat = !p->seat;
    }
    return 0;
}

static size_t spawns(const void *state, parlor_spawn faces[PARLOR_MAX_SPAWNS]) {
    for (int i = 0; i < FACES; i++)
        faces[i] = (parlor_spawn){DIE, 1, i + 1};
    return FACES;
}

static void place(void *state, parlor_spawn face, parlor_effects *effects) {
    pig *p = state;
    p->rolling = false;
    p->numbers[DIE] = face.value;
    p->numbers[POT] = face.value == 1 ? 0 : p->numbers[POT] + face.value;
    p->seat ^= face.value == 1;
}

static parlor_move parse_move(const void *state, const char *text) {
    return str_equal(text, NAMES[ROLL])   ? ROLL
           : str_equal(text, NAMES[BANK]) ? BANK
                                          : PARLOR_NO_MOVE;
}

static void name_move(const void *state, parlor_move move, char name[PARLOR_WORD]) {
    print_into(name, PARLOR_WORD, "%s", NAMES[move]);
}

static const parlor_game game = {
    .title = "Pig",
    .rules = "Roll to add to the pot, or bank it. A 1 loses the pot, and 20 points win.",
    .seats = 2,
    .seat_names = {"Red", "Blue"},
    .state_size = sizeof(pig),
    .setup = setup,
    .load = load,
    .standing = standing,
    .view = view,
    .moves = moves,
    .play = play,
    .parse_move = parse_move,
    .name_move = name_move,
    .spawns = spawns,
    .place = place,
};

PARLOR_PLUGIN(.kind = PARLOR_GAME, .name = "pig", .version = "1.0",
              .summary = "roll a die for as long as you dare", .game = &game);
