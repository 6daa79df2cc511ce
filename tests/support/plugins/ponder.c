/* A player that thinks until it is cancelled and then answers all the same, as a careless one
 * would. It leaves the file "thinking" in the working folder when it begins. */
#include "kit/base/ranking.h"
#include "kit/disk/files.h"

#include <unistd.h>

static int rank(void *instance, const parlor_question *q, parlor_ranking *ranking) {
    parlor_error unused;
    replace_file("thinking", "", 0, &unused);
    while (!is_cancelled(q))
        usleep(1000);
    ranking_begin(ranking, PARLOR_SCALE_ORDER, q, &(dice){q->seed, 0});
    return 0;
}

static bool plays(const char *name, const parlor_plugin *game) {
    return true;
}

static const parlor_player player = {.names = "ponder", .plays = plays, .rank = rank};

PARLOR_PLUGIN(.kind = PARLOR_PLAYER, .name = "ponder", .version = "1", .summary = "never done",
              .player = &player);
