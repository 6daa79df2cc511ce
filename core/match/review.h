/* Grades the moves of one game against a computer player. docs/coach.md explains the method.
 * review.c grades, review_text.c has every word that is said of the result, and review_json.c
 * writes replies. All of it suits any thread, and grading blocks. */
#ifndef MATCH_REVIEW_H
#define MATCH_REVIEW_H

#include "kit/base/json.h"
#include "match/computers.h"

typedef enum move_mark { MARK_OK, MARK_INACCURACY, MARK_MISTAKE, MARK_BLUNDER } move_mark;

/* Indexed by parlor_scale and move_mark. */
extern const char *const review_scale_names[PARLOR_SCALE_EXACT + 1];
extern const char *const review_mark_names[MARK_BLUNDER + 1];

/* Where a frontend can show a move. Either may be -1. */
typedef struct move_place {
    int16_t direction;
    int16_t cell;
} move_place;

/* Its values are rounded as they are shown. */
typedef struct graded_move {
    uint64_t seq;
    uint64_t number; /* in the game, from 1; after an undo the same one comes again */
    size_t position;
    double loss;
    double outlook;
    double luck;     /* NAN where no spawn was judged */
    int64_t goal;    /* the milestone that the two chances are about, or 0 */
    uint16_t chance; /* in thousandths */
    uint16_t best_chance;
    char name[PARLOR_WORD];
    char best[PARLOR_WORD];
    move_place place; /* of the best move, unless this one is sound */
    uint8_t seat;
    uint8_t scale; /* a parlor_scale: a coach may change it in mid-game */
    uint8_t mark;  /* a move_mark */
    bool unlucky;
    bool unsure;      /* the coach could not judge it, so it has no loss and no mark */
    bool by_computer; /* graded, but never counted against the person whom it played */
} graded_move;

/* Start one with its first three fields. */
typedef struct review {
    computer *coach;
    int effort;
    const atomic_bool *cancelled;
    bool from_file; /* what it has not seen is in no log either */

    graded_move *moves;
    size_t count;
    size_t capacity;
    uint64_t skipped;                 /* moves before the first one that is graded */
    const graded_move *turning_point; /* set by review_finish; or NULL */
    parlor_scale scale;
    size_t marks[MARK_BLUNDER + 1];
    size_t unlucky;
    size_t unsure;
    double penalties[PARLOR_MAX_SEATS];
    size_t counts[PARLOR_MAX_SEATS];
    double expected; /* what the latest move promised, before its spawn; or NAN */
    double worst_share;
    size_t worst;
    setup setup; /* like the score, set by review_finish */
    int64_t score;
} review;

/* Takes each step of the game in turn, with the match as it stood before it. `position` is where
 * that was on a timeline. Returns 0, PARLOR_ECANCELED or PARLOR_EFAIL. */
int review_step(review *r, const match *before, const step *s, size_t position,
                parlor_error *error);

/* Takes the match at its end, and keeps no pointer to it. Only then can the review be written. */
void review_finish(review *r, const match *end);

/* Leaves it ready for another game. */
void review_free(review *r);

/* Whether the coach was unsure of so many moves that the finished review judges none. */
static inline bool review_is_unsure(const review *r) {
    return r->unsure * 2 > r->count;
}

/* From 0 to 100, to a tenth: of one seat, or of all for PARLOR_NOBODY. It is NAN if the coach could
 * judge none of those moves. */
double review_accuracy(const review *r, int seat);

/* A value as it is shown: a whole number, unless it is a chance. */
double review_round(parlor_scale scale, double value);

/* A chance as it is shown, in thousandths. Only a certainty is 0 or 1000. */
uint16_t review_thousandths(double chance);

move_place review_place(const parlor_view *view, parlor_move move);

/* Appends the `review` reply with its newline, and the same for people, safe to print. */
void review_add_reply(buffer *line, buffer *text, const review *r);

/* Appends the next piece of the review's JSON object, whose "{" the caller has written. `*done`
 * starts at 0. Returns false once the object is closed. */
bool review_add_json(buffer *out, const review *r, size_t *done);

/* A ranking as the `hint` reply. */
json_t *review_hint(const match *m, const parlor_ranking *ranking, const parlor_insight *insight,
                    const char *player, bool unsure);

#endif
