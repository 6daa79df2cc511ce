/* What a coach's ranking says of one move. docs/coach.md explains the method. */
#ifndef MATCH_GRADING_H
#define MATCH_GRADING_H

#include "match/computers.h"

typedef enum move_mark { MARK_OK, MARK_INACCURACY, MARK_MISTAKE, MARK_BLUNDER } move_mark;

/* Indexed by parlor_scale and move_mark. */
extern const char *const scale_names[PARLOR_SCALE_EXACT + 1];
extern const char *const mark_names[MARK_BLUNDER + 1];

/* Keeps the last few moves of a lost cause, when little is left either way, from looming large. */
enum { POINTS_AT_STAKE = 2000 };

/* Where a frontend can show a move. Either may be -1. */
typedef struct move_place {
    int16_t direction;
    int16_t cell;
} move_place;

/* A coach's answer about one position. */
typedef struct advice {
    parlor_ranking ranking;
    parlor_insight insight;
    bool unsure;
} advice;

/* Its doubles are rounded as they are shown. A share is of what was still to be had. */
typedef struct graded_move {
    uint64_t seq;
    uint64_t number; /* in the game, from 1; after an undo the same one comes again */
    size_t position;
    double loss;
    double outlook;
    double luck;     /* NAN where no spawn was judged */
    int64_t goal;    /* the milestone that the two chances are about, or 0 */
    float share;     /* that it has lost */
    float danger;    /* the mean of that over the legal moves */
    float prospects; /* the best move's value */
    uint32_t kept;   /* in a review: which of its states the move was made in, from 1; or 0 */
    uint16_t chance; /* in thousandths */
    uint16_t best_chance;
    parlor_move move;
    parlor_move better; /* the same, if none is */
    char name[PARLOR_WORD];
    char best[PARLOR_WORD];
    move_place place; /* of the best move, unless this one is sound */
    uint8_t seat;
    uint8_t scale; /* a parlor_scale: a coach may change it in mid-game */
    uint8_t mark;  /* a move_mark */
    bool unlucky : 1;
    bool unsure : 1;      /* the coach could not judge it, so it has no loss and no mark */
    bool by_computer : 1; /* graded, but never counted against the person whom it played */
    bool is_clear : 1;    /* see advice_is_clear */
    bool has_risen : 1;   /* it is the first since the milestone rose */
} graded_move;

/* Blocks. Returns 0, PARLOR_ECANCELED or PARLOR_EFAIL. */
int advice_ask(computer *coach, const match *m, int effort, const atomic_bool *cancelled, advice *a,
               parlor_error *error);

/* Whether one move is clearly the best: any other is a mistake. */
bool advice_is_clear(const advice *a);

/* Fills in what follows from the position and the advice alone. */
graded_move grade_move(const match *m, parlor_move move, const advice *a);

move_mark mark_for(double share);

/* The game's reason that a marked move is worse than the best one. Returns false if it has none. */
bool grade_reason(const parlor_plugin *game, const void *state, const graded_move *g,
                  parlor_reason *reason);

/* A value as it is shown: a whole number, unless it is a chance. */
double value_round(parlor_scale scale, double value);

/* "win", "draw" or "loss", for a value on PARLOR_SCALE_EXACT. */
const char *outcome_name(double value);

/* A chance as it is shown, in thousandths. Only a certainty is 0 or 1000. */
uint16_t chance_thousandths(double chance);

move_place place_of_move(const parlor_view *view, parlor_move move);

#endif
