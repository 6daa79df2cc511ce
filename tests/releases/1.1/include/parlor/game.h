/* A game: pure rules for one or two seats on a grid, with no I/O, clock or random numbers.
 *
 * A state is a block of `state_size` bytes without pointers, which the caller owns and copies
 * freely. Every function may run on any thread, on several states at once. */
#ifndef PARLOR_GAME_H
#define PARLOR_GAME_H

#include <parlor/plugin.h>

enum {
    PARLOR_MAX_STATE = 1024,
    PARLOR_MAX_SEATS = 2,
    PARLOR_MAX_SIDE = 16,
    PARLOR_MAX_CELLS = 256,
    PARLOR_MAX_MOVES = 256,
    PARLOR_MAX_SPAWNS = 512,
    PARLOR_MAX_EFFECTS = 512,
    PARLOR_MAX_OPTIONS = 8,
    PARLOR_MAX_COUNTERS = 4,
    PARLOR_WORD = 16,  /* bytes in a label or a move's name, with the NUL */
    PARLOR_CODE = 512, /* bytes in a position's code, with the NUL */
    PARLOR_MAX_PIECES = 32,
    PARLOR_EXTRA = 128, /* bytes in what the labels do not show, with the NUL */
    PARLOR_MAX_REGIONS = 16,
};

/* A number from 0 up that means what the game likes. */
typedef int16_t parlor_move;
enum { PARLOR_NO_MOVE = -1 };

/* Besides a seat, a turn can be one of these. */
enum { PARLOR_NOBODY = -1, PARLOR_CHANCE = -2 };

typedef enum parlor_status { PARLOR_PLAYING, PARLOR_WON, PARLOR_LOST, PARLOR_DRAW } parlor_status;

typedef struct parlor_standing {
    int turn;             /* PARLOR_NOBODY once the game has ended */
    parlor_status status; /* may be PARLOR_WON while play goes on */
    int winner;           /* the seat that won a game for two, else PARLOR_NOBODY */
    int64_t score;
} parlor_standing;

/* One thing that chance can do: put `value` on `cell`. Cells count from 0 in reading order. */
typedef struct parlor_spawn {
    uint16_t cell;
    uint16_t weight; /* its odds against the other outcomes; at least 1 */
    int32_t value;
} parlor_spawn;

typedef enum parlor_style {
    PARLOR_EMPTY,
    PARLOR_TILE, /* `shade` is its rank, from 1 up; themes colour each rank */
    /* `shade` is the seat that owns it. It is drawn as a disc in that seat's colour, or as a shape
     * if its label is X or O. The label stands for it in text, so neither a tile nor a piece of the
     * other seat may have the same. A label that must be seen belongs on a tile. */
    PARLOR_PIECE,
} parlor_style;

typedef struct parlor_cell {
    char label[PARLOR_WORD]; /* printable ASCII; "" for an empty cell */
    uint8_t style;           /* a parlor_style */
    uint8_t shade;
    bool winning;     /* part of the line that decided the game */
    parlor_move move; /* what choosing this cell means, legal now or not; or PARLOR_NO_MOVE */
} parlor_cell;

typedef struct parlor_counter {
    char name[PARLOR_WORD];
    int64_t value;
} parlor_counter;

typedef enum parlor_direction {
    PARLOR_LEFT,
    PARLOR_RIGHT,
    PARLOR_UP,
    PARLOR_DOWN,
} parlor_direction;

typedef enum parlor_mood { PARLOR_NEUTRAL, PARLOR_GOOD, PARLOR_BAD } parlor_mood;

/* A position as frontends draw it. The labels are also the `board` of events. */
typedef struct parlor_view {
    int rows;
    int columns;
    parlor_cell cells[PARLOR_MAX_CELLS];
    parlor_move directions[4]; /* what each parlor_direction means, or PARLOR_NO_MOVE */
    parlor_counter counters[PARLOR_MAX_COUNTERS];
    size_t counter_count;
    char status[48];   /* always shown: "X to move" */
    char banner[80];   /* stands out above the board, unless it is "" */
    parlor_mood mood;  /* of the banner */
    int64_t milestone; /* progress that a replay can jump to when it rises, or 0 */
} parlor_view;

typedef enum parlor_effect_kind {
    PARLOR_SLIDE,  /* what stood on `from` travels to `to` */
    PARLOR_MERGE,  /* what arrived on `to` became something new */
    PARLOR_APPEAR, /* something new stands on `to` */
} parlor_effect_kind;

typedef struct parlor_effect {
    uint8_t kind; /* a parlor_effect_kind */
    uint8_t from;
    uint8_t to;
} parlor_effect;

/* How a move looks. Ignoring it still gives the right board. Games append to it. */
typedef struct parlor_effects {
    size_t count;
    parlor_effect items[PARLOR_MAX_EFFECTS];
} parlor_effects;

/* A rectangle of cells that the rules treat as one. Since 1.1. */
typedef struct parlor_region {
    char name[24]; /* printable ASCII that can follow "the", as "top left board" does */
    uint8_t top;   /* its first row and column, from 0 */
    uint8_t left;
    uint8_t rows;
    uint8_t columns;
    int8_t owner; /* the seat that has taken it, or PARLOR_NOBODY */
    bool closed;  /* nothing more is played in it */
    bool winning; /* part of what decided the game */
} parlor_region;

/* Why one move is worse than another, in printable ASCII. Since 1.1. */
typedef struct parlor_reason {
    char kind[40]; /* the same for all of its sort, and fit for a list: "leaving the corner" */
    char say[160]; /* whole sentences: "Down takes the 512 out of its corner." */
} parlor_reason;

struct parlor_question;
struct parlor_ranking;

/* A computer player that a game brings along. Constant, like the game. Since 1.1. */
typedef struct parlor_opponent {
    const char *name;  /* lower-case letters, digits and '-'; NULL ends a list */
    const char *about; /* up to 60 characters that can follow the name: "never loses" */
    /* Either the name of a player plugin's player, which then plays for it; or else a function that
     * does what `rank` does in parlor/player.h. */
    const char *player;
    int (*rank)(const struct parlor_question *question, struct parlor_ranking *ranking);
    int effort; /* scales each question's effort, in percent; 0 means 100 */
} parlor_opponent;

enum {
    PARLOR_GAME_SCORED = 1 << 0,  /* it has a score, and best scores are kept */
    PARLOR_GAME_NUMERIC = 1 << 1, /* labels are numbers; events write them so, with 0 for "" */
};

/* May grow. */
typedef struct parlor_game {
    const char *title;
    const char *rules; /* a few sentences for players; the first, the goal, is also shown alone */
    int seats;
    const char *seat_names[PARLOR_MAX_SEATS]; /* games for two: {"X", "O"} */
    uint32_t flags;
    size_t state_size;

    /* Fills a zeroed `state` with the opening position. `values` has one entry for each of the
     * plugin's options, in their order: a valid choice, free text, or NULL.
     * Returns 0, or PARLOR_EINVAL. */
    int (*setup)(void *state, const char *const *values, parlor_error *error);

    /* Replaces the position of a state that `setup` made. Of `board`, only the labels count; its
     * size is the one that `view` gives. Returns 0, or PARLOR_EINVAL if no such position exists. */
    int (*load)(void *state, const parlor_view *board, const parlor_standing *standing,
                parlor_error *error);

    parlor_standing (*standing)(const void *state);

    /* `view` arrives blank: no labels, counters or texts, and PARLOR_NO_MOVE everywhere. */
    void (*view)(const void *state, parlor_view *view);

    /* Writes the legal moves and returns their number, which is 0 unless a seat is to move. */
    size_t (*moves)(const void *state, parlor_move moves[PARLOR_MAX_MOVES]);

    /* Makes a move. `effects` may be NULL. Returns 0, or PARLOR_EILLEGAL with nothing changed. */
    int (*play)(void *state, parlor_move move, parlor_effects *effects);

    /* Returns the move that lower-case `text` names, legal now or not; or PARLOR_NO_MOVE. */
    parlor_move (*parse_move)(const void *state, const char *text);

    /* Names a move with one lower-case word, the same before and after it is made. */
    void (*name_move)(const void *state, parlor_move move, char name[PARLOR_WORD]);

    /* Both NULL in a game without chance. Chance may act any number of times before the first
     * move and once after each move. `spawns` lists its outcomes, always in the same order, while
     * the turn is PARLOR_CHANCE; `place` is only given one of those. `effects` may be NULL. */
    size_t (*spawns)(const void *state, parlor_spawn spawns[PARLOR_MAX_SPAWNS]);
    void (*place)(void *state, parlor_spawn spawn, parlor_effects *effects);

    /* The player or opponent behind hints, autoplay and review; NULL lets the host choose. */
    const char *coach;

    int64_t goal; /* the milestone that wins the game, or 0 */

    /* Since 1.1. These are for a game with a PARLOR_OPTION_POSITION, and each may be NULL. */

    /* Writes the value that the text of a position implies for `option`, which is marked
     * PARLOR_OPTION_INFERRED and was not given. Returns 0, or PARLOR_EINVAL if the text is bad. */
    int (*infer)(const char *position, const char *option, char value[PARLOR_WORD],
                 parlor_error *error);

    /* Writes one short word of printable ASCII, without capitals or backslashes, from which the
     * position option sets up the same board with the same seat to move and the same `extra`. */
    void (*code)(const parlor_view *board, const parlor_standing *standing, const char *extra,
                 char code[PARLOR_CODE]);

    /* Writes the label, style and shade of all that an editor may put on a cell, in the order in
     * which clicks go through them, and returns their number. The position option must then read
     * labels with spaces between them and a newline or '/' between rows. An empty cell is written
     * "0" in a PARLOR_GAME_NUMERIC game and "." in any other. An extra that is not "" follows as a
     * row of its own. */
    size_t (*pieces)(parlor_cell pieces[PARLOR_MAX_PIECES]);

    /* Since 1.1. These suit any game, and each may be NULL. */

    /* Both or neither. The extra is all of a state that its labels and standing do not show, as
     * one word of printable ASCII without capitals, backslashes or slashes; or "". Events carry it
     * to everyone, so it can hold no secret. `read_extra` follows each `load`, and returns 0 or
     * PARLOR_EINVAL. */
    void (*write_extra)(const void *state, char extra[PARLOR_EXTRA]);
    int (*read_extra)(void *state, const char *extra, parlor_error *error);

    /* Writes the regions, which do not overlap, and returns their number. They arrive zeroed, but
     * with PARLOR_NOBODY as owner. Their order, names and places never change within a game. */
    size_t (*regions)(const void *state, parlor_region regions[PARLOR_MAX_REGIONS]);

    /* Weakest first. In this game they take the place of any players of the same names. The usual
     * one is "medium", or the first if there is none of that name. */
    const parlor_opponent *opponents;

    /* A coach has found `made` worse than `better`, and both are legal. Writes a fact about the
     * position that shows why, and returns true. No reason is better than a doubtful one. */
    bool (*explain)(const void *state, parlor_move made, parlor_move better, parlor_reason *reason);

    /* Both or neither. The stages by which drills teach a newcomer, in order, as "the opening|the
     * finish"; and the one that a position is in, counted from 0, or -1 for none. */
    const char *stages;
    int (*stage)(const void *state);
} parlor_game;

#endif
