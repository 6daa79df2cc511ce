/* 2048 as a game plugin. A move is a parlor_direction. */
#include "board.h"
#include "notation/code.h"
#include "notation/parse.h"
#include "reasons.h"

#include "kit/present/board.h"

#include <inttypes.h>
#include <string.h>

enum { RULES, SIZE, BOARD };

static const parlor_option options[] = {
    [RULES] = {"rules", "RULES", "classic|twos", "classic",
               "classic goes on after 2048; twos ends at 2048, and its new tiles are all 2s", 0},
    [SIZE] = {"size", "N", "3|4|5|6|7|8", "4", "cells along each side", PARLOR_OPTION_INFERRED},
    [BOARD] = {"board", "ROWS", NULL, NULL,
               "start from a position: rows such as 2,0,0,4/0,0,0,0/..., a code or @FILE; after "
               "exponents: a 3 stands for an 8",
               PARLOR_OPTION_POSITION},
    {0},
};

static int setup(void *state, const char *const *values, parlor_error *error) {
    board *b = state;
    b->twos = str_equal(values[RULES], "twos");
    b->size = (uint8_t)(values[SIZE][0] - '0');
    if (values[BOARD])
        return board_parse(b, values[BOARD], error);
    b->spawns_due = 2;
    return 0;
}

static int load(void *state, const parlor_view *from, const parlor_standing *standing,
                parlor_error *error) {
    board *b = state;
    for (int i = 0; i < b->size * b->size; i++) {
        const char *label = from->cells[i].label;
        int rank = *label ? rank_parse(label, HIGHEST_LOADED_RANK) : 0;
        if (rank < 0)
            return INVALID(error, "board row %d: %s is not a tile", i / b->size + 1, label);
        b->ranks[i] = (uint8_t)rank;
    }
    b->score = standing->score;
    b->spawns_due = 0;
    return board_highest_rank(b) ? 0 : INVALID(error, "the board is empty");
}

static parlor_standing standing(const void *state) {
    const board *b = state;
    bool won = board_highest_rank(b) >= WINNING_RANK;
    parlor_standing now = {0, won ? PARLOR_WON : PARLOR_PLAYING, PARLOR_NOBODY, b->score};
    if (b->spawns_due) {
        now.turn = PARLOR_CHANCE;
    } else if ((won && b->twos) || board_is_stuck(b)) {
        now.turn = PARLOR_NOBODY;
        now.status = won ? PARLOR_WON : PARLOR_LOST;
    }
    return now;
}

static void describe(const board *b, parlor_view *view) {
    parlor_standing now = standing(b);
    if (now.status == PARLOR_PLAYING) {
        PRINT(view->status, "Playing Game");
    } else if (now.status == PARLOR_LOST) {
        PRINT(view->status, "You have lost");
        PRINT(view->banner, "You have lost: no moves left");
        view->mood = PARLOR_BAD;
    } else {
        PRINT(view->status, "Winner");
        PRINT(view->banner, "You reached %" PRId64 "!%s", view->milestone,
              now.turn != PARLOR_NOBODY ? " Keep going."
              : b->twos                 ? ""
                                        : " No moves left.");
        view->mood = PARLOR_GOOD;
    }
}

/* Every event needs the labels, and printf would take most of that time. */
static void write_label(char label[PARLOR_WORD], int rank) {
    char digits[24];
    char *first = digits + sizeof digits;
    for (uint64_t value = (uint64_t)1 << rank; value; value /= 10)
        *--first = (char)('0' + value % 10);
    memcpy(label, first, MIN((size_t)(digits + sizeof digits - first), PARLOR_WORD - 1));
}

static void view(const void *state, parlor_view *view) {
    const board *b = state;
    view->rows = view->columns = b->size;
    for (int i = 0; i < b->size * b->size; i++) {
        if (!b->ranks[i])
            continue;
        view->cells[i].style = PARLOR_TILE;
        view->cells[i].shade = b->ranks[i];
        write_label(view->cells[i].label, b->ranks[i]);
    }
    for (size_t direction = 0; direction < COUNT_OF(direction_names); direction++)
        view->directions[direction] = (parlor_move)direction;
    view->counters[view->counter_count++] = (parlor_counter){"Score", b->score};
    view->milestone = (int64_t)1 << board_highest_rank(b);
    describe(b, view);
}

static int play(void *state, parlor_move move, parlor_effects *effects) {
    board *b = state;
    if (move < 0 || move >= (int)COUNT_OF(direction_names) || b->spawns_due ||
        (b->twos && board_highest_rank(b) >= WINNING_RANK) ||
        !board_slide(b, (parlor_direction)move, effects))
        return PARLOR_EILLEGAL;
    b->spawns_due = 1;
    return 0;
}

static size_t moves(const void *state, parlor_move legal[PARLOR_MAX_MOVES]) {
    size_t count = 0;
    for (size_t move = 0; move < COUNT_OF(direction_names); move++) {
        board trial = *(const board *)state;
        if (play(&trial, (parlor_move)move, NULL) == 0)
            legal[count++] = (parlor_move)move;
    }
    return count;
}

static parlor_move parse_move(const void *state, const char *text) {
    for (size_t move = 0; move < COUNT_OF(direction_names); move++)
        if (str_equal(text, direction_names[move]))
            return (parlor_move)move;
    return PARLOR_NO_MOVE;
}

static void name_move(const void *state, parlor_move move, char name[PARLOR_WORD]) {
    print_into(name, PARLOR_WORD, "%s", direction_names[move]);
}

static size_t spawns(const void *state, parlor_spawn outcomes[PARLOR_MAX_SPAWNS]) {
    const board *b = state;
    size_t count = 0;
    for (int cell = 0; b->spawns_due && cell < b->size * b->size; cell++) {
        if (b->ranks[cell])
            continue;
        outcomes[count++] = (parlor_spawn){(uint16_t)cell, b->twos ? 1 : 9, 2};
        if (!b->twos)
            outcomes[count++] = (parlor_spawn){(uint16_t)cell, 1, 4};
    }
    return count;
}

static void place(void *state, parlor_spawn spawn, parlor_effects *effects) {
    board *b = state;
    uint8_t cell = (uint8_t)spawn.cell;
    b->ranks[cell] = spawn.value == 2 ? 1 : 2;
    b->spawns_due--;
    if (effects)
        effects->items[effects->count++] = (parlor_effect){PARLOR_APPEAR, cell, cell};
}

static int infer(const char *position, const char *option, char value[PARLOR_WORD],
                 parlor_error *error) {
    board b = {0};
    if (board_parse(&b, position, error) < 0)
        return PARLOR_EINVAL;
    print_into(value, PARLOR_WORD, "%d", b.size);
    return 0;
}

static void code(const parlor_view *from, const parlor_standing *standing, const char *extra,
                 char text[PARLOR_CODE]) {
    board b = {.size = (uint8_t)from->rows};
    for (int i = 0; i < b.size * b.size; i++)
        b.ranks[i] = from->cells[i].shade;
    code_write(&b, text);
}

static size_t pieces(parlor_cell tiles[PARLOR_MAX_PIECES]) {
    for (int rank = 1; rank <= HIGHEST_USUAL_RANK; rank++) {
        tiles[rank - 1] = (parlor_cell){.style = PARLOR_TILE, .shade = (uint8_t)rank};
        write_label(tiles[rank - 1].label, rank);
    }
    return HIGHEST_USUAL_RANK;
}

/* Each is the second half of the way to its tile, on the usual board. */
static const char STAGES[] = "finish the 512|finish the 1024|finish the 2048|finish the 4096";

static int stage(const void *state) {
    const board *b = state;
    int highest = board_highest_rank(b), index = highest - (WINNING_RANK - 3);
    bool is_halfway = memchr(b->ranks, highest - 1, sizeof b->ranks) != NULL;
    return b->size == USUAL_SIZE && is_halfway && index >= 0 && index <= 3 ? index : -1;
}

static const parlor_game game = {
    .title = "2048",
    .rules = "Merge tiles to reach 2048 and win. Slide all the tiles one way. Two equal "
             "tiles that meet merge into their sum, which is added to your score. After each "
             "slide a new tile appears. If nothing can move before 2048, you have lost.",
    .seats = 1,
    .flags = PARLOR_GAME_SCORED | PARLOR_GAME_NUMERIC,
    .state_size = sizeof(board),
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
    .coach = "quick",
    .goal = 1 << WINNING_RANK,
    .infer = infer,
    .code = code,
    .pieces = pieces,
    .explain = reasons_explain,
    .stages = STAGES,
    .stage = stage,
};

PARLOR_PLUGIN(.kind = PARLOR_GAME, .name = "2048", .version = PARLOR_VERSION,
              .summary = "slide and merge tiles to reach 2048", .options = options, .game = &game);
