#include "opponents.h"

#include "search.h"

#include "kit/base/ranking.h"

enum {
    MEDIUM_PLAYOUTS = 120,
    HARD_PLAYOUTS = 150000,
    MOST_PLAYOUTS = 20 * HARD_PLAYOUTS, /* their tree takes 360 MB */
    PLAYOUTS_TO_BE_SURE = 600,          /* for each legal move */
};

/* Half the time it sees what a move does in its own small board. It always sees that one wins the
 * game. */
static int rank_at_a_glance(const parlor_question *q, parlor_ranking *ranking) {
    const board *b = q->state;
    dice d = {q->seed, 0};
    bool looks = dice_roll(&d, 2);
    ranking_begin(ranking, PARLOR_SCALE_ORDER, q, &d);
    for (parlor_ranked *r = ranking->moves; r < ranking->moves + ranking->count; r++) {
        board after = *b;
        unsigned small = (unsigned)r->move / NINE;
        board_play(&after, small, (unsigned)r->move % NINE);
        r->value = board_winner(&after) >= 0 ? 20
                   : looks                   ? 10 * search_glance(b, &after, small)
                                             : 0;
    }
    ranking_sort(ranking);
    return 0;
}

static int rank_by_search(const parlor_question *q, long usual, parlor_ranking *ranking) {
    long budget = CLAMP(usual * q->effort / 100, 1, MOST_PLAYOUTS);
    long playouts = search_rank(q, budget, ranking);
    if (is_cancelled(q))
        return PARLOR_ECANCELED;
    bool is_sure = playouts < budget || playouts >= PLAYOUTS_TO_BE_SURE * (long)ranking->count;
    return is_sure ? 0 : PARLOR_UNSURE;
}

static int rank_medium(const parlor_question *q, parlor_ranking *ranking) {
    return rank_by_search(q, MEDIUM_PLAYOUTS, ranking);
}

static int rank_hard(const parlor_question *q, parlor_ranking *ranking) {
    return rank_by_search(q, HARD_PLAYOUTS, ranking);
}

const parlor_opponent opponents[] = {
    {"easy", "misses much, and forgets where it sends you", .rank = rank_at_a_glance},
    {"medium", "minds where it sends you, but makes no long plans", .rank = rank_medium},
    {"hard", "plans far ahead, and works endings out in full", .rank = rank_hard},
    {0},
};
