/* Grades the moves of one game against a computer player. docs/coach.md explains the method.
 * review.c grades, moments.c picks the moves that mattered, review_text.c has every word that is
 * said of the result, and review_json.c and review_hint.c write replies. All of it suits any
 * thread, and grading blocks. */
#ifndef MATCH_REVIEW_H
#define MATCH_REVIEW_H

#include "kit/base/json.h"
#include "match/moments.h"

/* Start one with its first three fields. */
typedef struct review {
    computer *coach;
    int effort;
    const atomic_bool *cancelled;
    bool from_file; /* what it has not seen is in no log either */

    graded_move *moves;
    size_t count;
    size_t capacity;
    buffer states; /* the game's, before each marked move */
    parlor_scale scale;
    size_t marks[MARK_BLUNDER + 1];
    size_t unlucky;
    size_t unsure;
    double expected;   /* what the latest move promised, before its spawn; or NAN */
    int64_t milestone; /* before the latest move */

    /* Set by review_finish. */
    uint64_t skipped;                 /* moves before the first one that is graded */
    const graded_move *turning_point; /* or NULL */
    setup setup;
    int64_t score;

    json_t *moments; /* set by review_explain */
} review;

/* A very long game gets less effort for each move, where a person may be waiting for it. */
int review_effort_for(size_t moves);

/* Takes each step of the game in turn, with the match as it stood before it. `position` is where
 * that was on a timeline. Returns 0, PARLOR_ECANCELED or PARLOR_EFAIL. */
int review_step(review *r, const match *before, const step *s, size_t position,
                parlor_error *error);

/* Takes the match at its end, and keeps no pointer to it. */
void review_finish(review *r, const match *end);

/* Then works out the moments that mattered, with their better lines. Only now can the review be
 * written. */
void review_explain(review *r);

/* Leaves it ready for another game. */
void review_free(review *r);

/* Whether the coach was unsure of so many moves that the finished review judges none. */
static inline bool review_is_unsure(const review *r) {
    return r->unsure * 2 > r->count;
}

/* From 0 to 100, to a tenth: of one seat, or of all for PARLOR_NOBODY. It is NAN if there are no
 * such moves, or the coach could judge none of them. */
double review_accuracy(const review *r, int seat);
json_t *review_accuracy_json(const review *r, int seat); /* null for NAN */

/* These are for a finished review. The first makes `m` the position before a marked move, with
 * nothing to undo or to free. The second returns false if there is no reason. */
void review_position(const review *r, const graded_move *g, match *m);
bool review_reason(const review *r, const graded_move *g, parlor_reason *reason);

/* What is needed to choose among its moves, and the usual move_worth for that. */
moment_choice review_choice(const review *r, move_worth *worth, const void *user);
float review_worth(const void *r, const graded_move *g);

/* Appends the `review` reply with its newline, and the same for people, safe to print. */
void review_add_reply(buffer *line, buffer *text, const review *r);

/* Appends the next piece of the review's JSON object, whose "{" the caller has written. `*done`
 * starts at 0. Returns false once the object is closed. */
bool review_add_json(buffer *out, const review *r, size_t *done);

/* A ranking as the `hint` reply. */
json_t *review_hint(const match *m, const parlor_ranking *ranking, const parlor_insight *insight,
                    const char *player, bool unsure);

#endif
