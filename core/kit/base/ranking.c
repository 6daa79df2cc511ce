#include "kit/base/ranking.h"

void ranking_begin(parlor_ranking *r, parlor_scale scale, const parlor_question *q, dice *d) {
    parlor_move legal[PARLOR_MAX_MOVES];
    r->scale = scale;
    r->count = q->game->game->moves(q->state, legal);
    for (size_t i = 0; i < r->count; i++) {
        size_t other = dice_roll(d, i + 1);
        if (other != i)
            r->moves[i] = r->moves[other];
        r->moves[other] = (parlor_ranked){legal[i], 0};
    }
}

void ranking_sort(parlor_ranking *r) {
    for (size_t i = 1; i < r->count; i++) {
        parlor_ranked moving = r->moves[i];
        size_t at = i;
        for (; at > 0 && r->moves[at - 1].value < moving.value; at--)
            r->moves[at] = r->moves[at - 1];
        r->moves[at] = moving;
    }
}
