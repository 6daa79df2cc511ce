/* Every word that is said of a finished review. The reply carries them, so that frontends only show
 * them. Nothing here ends in a newline. */
#ifndef MATCH_REVIEW_TEXT_H
#define MATCH_REVIEW_TEXT_H

#include "match/review.h"

enum { REVIEW_SENTENCE = 200, REVIEW_COUNTS = 4 };

typedef struct review_count {
    char sign[2]; /* of the moves that it counts, or "" */
    size_t count;
    char say[48]; /* "2 blunders" */
} review_count;

/* Fills in the counts that mean something on the review's scale, and returns their number. */
size_t review_counts(const review *r, review_count counts[REVIEW_COUNTS]);

/* The character that marks a move which stands out, or SIGN_NONE. */
char review_sign(const graded_move *g);

/* "Move 7, a2: a blunder; b3 was better", and for little room "blunder: try b3". */
void review_say_move(char say[REVIEW_SENTENCE], const review *r, const graded_move *g);
void review_say_briefly(char say[REVIEW_SENTENCE], const graded_move *g);

/* "Move 7, the turning point: left was a blunder, and up was better." */
void review_say_moment(char say[REVIEW_SENTENCE], const review *r, const graded_move *g);

/* Which moves are not graded or not judged; nothing if all are. */
void review_add_notice(buffer *out, const review *r);

/* The moments, the summary, the graph and the costliest moves; safe to print. If `columns` is 0
 * there is no graph, and boards are told in words. */
void review_add_text(buffer *out, const review *r, int columns, bool unicode);

#endif
