/* One game under its rules. Live, replayed and watched games all advance through match_apply. */
#ifndef MATCH_MATCH_H
#define MATCH_MATCH_H

#include "match/setup.h"

#include <stdalign.h>

/* How far undo reaches. A bound is what lets `verify` run in constant memory. */
enum { UNDO_DEPTH = 1000 };

typedef struct game_state {
    alignas(max_align_t) unsigned char bytes[PARLOR_MAX_STATE];
} game_state;

/* From ABANDONED on, the rules have not decided the game. From RESIGNED on, one seat has conceded
 * the game to the other. */
typedef enum ending {
    NOT_OVER,
    BY_RULES,
    ABANDONED,
    TIME_IS_UP,   /* of a game for one: its race's time, or its day */
    RACE_DECIDED, /* someone has reached the goal */
    RESIGNED,
    FORFEITED,
    OUT_OF_TIME,
    STAYED_AWAY,
} ending;

enum { BOTH_SEATS = 1 << 0 | 1 << 1 };

/* What a match knows besides the game's own state. */
typedef struct progress {
    uint64_t ply;
    bool ply_unknown; /* it began with a `state` that did not say, so no seed can be checked */
    bool practice;
    ending ending; /* set by the `over` step */
    int winner;    /* if the other seat resigned or forfeited */
    int64_t wins[PARLOR_MAX_SEATS];
    int64_t draws;
    int64_t clocks[PARLOR_MAX_SEATS]; /* milliseconds left after the latest step */
    unsigned moved;                   /* a bit for each seat that has moved */
    uint16_t last; /* the cell on which the latest move was made, counted from 1; or 0 */
} progress;

typedef struct match {
    setup setup;
    progress progress;
    game_state state;
    unsigned char *history; /* a ring of the states before the latest moves, each with `last` */
    size_t history_capacity;
    size_t history_first;
    size_t history_count;
} match;

/* One event, without the position that follows from it. Tapes hold millions, so it is packed. */
typedef struct step {
    uint64_t seq;
    int64_t time;
    union {
        parlor_spawn spawn; /* of a move; its weight is 0 if there is none */
        uint64_t seed;      /* of an `over` that reveals it */
    };
    int32_t clock; /* what is then left to the seat that had the turn, if the game has clocks */
    union {
        parlor_move move;
        uint8_t ending; /* of an `over` */
    };
    int8_t seat;      /* who moved, or who won by the other's resignation or forfeit */
    uint8_t type : 3; /* a parlor_event_type */
    bool practice : 1;
    bool reveals_seed : 1;
    bool predates_ids : 1; /* Parlor 1.0 wrote it, without `id` and `ply`, and it is shown so */
} step;

static inline const parlor_game *match_game(const match *m) {
    return m->setup.game->game;
}

static inline bool match_is_abandoned(const match *m) {
    return m->progress.ending >= ABANDONED && m->progress.ending < RESIGNED;
}

/* Replaces everything, and forgets what could be undone. */
void match_set(match *m, const setup *s, const progress *p, const void *state);
void match_free(match *m);

void match_rename(match *m, int seat, const char *name);

/* Its progress with the result counted from the deciding move on, before the `over` has come. */
progress match_scoreboard(const match *m);

bool match_same_position(const match *a, const match *b);

/* The game's standing, overruled where the game ended for another reason. */
parlor_standing match_standing(const match *m);
void match_view(const match *m, parlor_view *view);

/* In both, `view` is the match's. A game that is played by directions has -1 for its last cell. */
int match_last_cell(const match *m, const parlor_view *view);
void match_details(const match *m, const parlor_view *view, parlor_details *details);

/* Works out the step for a move, with its spawn drawn from the seed, and changes nothing.
 * Returns 0 or PARLOR_EILLEGAL. */
int match_propose(const match *m, parlor_move move, step *s);

/* The same, and `after` becomes the match that would follow, with nothing to undo or to free. */
int match_foresee(const match *m, parlor_move move, step *s, match *after);

/* Applies a move, an undo or an over. `effects` may be NULL.
 * Returns 0, or PARLOR_EILLEGAL with nothing changed. */
int match_apply(match *m, const step *s, parlor_effects *effects, parlor_error *error);

/* Whether each seat has made a move that stands. */
bool match_all_have_moved(const match *m);

/* The seat whose clock runs, or PARLOR_NOBODY. */
int match_ticking(const match *m);

/* Whose turn it was `back` moves ago, for `back` from 1 to `history_count`. */
int match_earlier_turn(const match *m, size_t back);

#endif
