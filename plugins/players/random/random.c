/* Any legal move, in any game: the baseline. */
#include "kit/base/ranking.h"

static int rank(void *instance, const parlor_question *q, parlor_ranking *ranking) {
    ranking_begin(ranking, PARLOR_SCALE_ORDER, q, &(dice){q->seed, 0});
    return 0;
}

static bool plays(const char *name, const parlor_plugin *game) {
    return true;
}

static const char *describe(const char *name) {
    return "makes any legal move, without thinking";
}

static const parlor_player player = {
    .names = "random", .plays = plays, .rank = rank, .describe = describe};

PARLOR_PLUGIN(.kind = PARLOR_PLAYER, .name = "random", .version = PARLOR_VERSION,
              .summary = "makes any legal move", .player = &player);
