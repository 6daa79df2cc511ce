/* A player that never opens. */
#include "kit/base/common.h"

#include <parlor/player.h>
#include <stdlib.h>

static bool plays(const char *name, const parlor_plugin *game) {
    return true;
}

static int open_book(const parlor_player_context *context, void **instance, parlor_error *error) {
    return FAIL(error, "the opening book is lost");
}

static int rank(void *instance, const parlor_question *q, parlor_ranking *ranking) {
    abort();
}

static const parlor_player player = {
    .names = "absent", .plays = plays, .open = open_book, .rank = rank};

PARLOR_PLUGIN(.kind = PARLOR_PLAYER, .name = "absent", .version = "1", .summary = "never opens",
              .player = &player);
