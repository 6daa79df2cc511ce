/* Hints and reviews, laid out for people. The JSON may come from another host. */
#ifndef KIT_ADVICE_H
#define KIT_ADVICE_H

#include "kit/base/json.h"

/* What stands out about a move, as the character that marks it. */
typedef enum advice_sign {
    SIGN_NONE = ' ',
    SIGN_UNLUCKY = '*',
    SIGN_MISTAKE = '?',
    SIGN_BLUNDER = '!',
} advice_sign;

/* The columns of a graph's scale, which is ASCII. */
enum { ADVICE_GRAPH_MARGIN = 11 };

/* "Best: left. Then up (120 points worse), down (3400 points worse)." */
void advice_add_hint(buffer *out, const json_t *hint);

/* The outlook move by move, and under it a row that marks mistakes (?), blunders (!) and bad luck
 * (*). Each row is at most `columns` wide, with its scale. */
void advice_add_graph(buffer *out, const json_t *game, int columns, int rows, bool unicode);

/* Where the move at `index` stands in such a graph, counting the scale. */
int advice_graph_column(const json_t *game, int columns, size_t index);

/* One line on the move at `index`. */
void advice_add_move(buffer *out, const json_t *game, size_t index);

advice_sign advice_sign_at(const json_t *game, size_t index);
bool advice_is_turning_point(const json_t *game, size_t index);

/* The summary, the graph unless `columns` is 0, and the costliest notable moves. */
void advice_add_review(buffer *out, const json_t *game, int columns, bool unicode);

#endif
