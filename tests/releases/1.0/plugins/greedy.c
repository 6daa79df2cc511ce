/* A player: prefers the legal moves that a game lists last. */
#include <parlor/player.h>

static bool plays(const char *name, const parlor_plugin *game) {
    return true;
}

static int rank(void *instance, const parlor_question *q, parlor_ranking *ranking) {
    parlor_move legal[PARLOR_MAX_MOVES];
    ranking->scale = PARLOR_SCALE_ORDER;
    ranking->count = q->game->game->moves(q->state, legal);
    for (size_t i = 0; i < ranking->count; i++)
        ranking->moves[ranking->count - 1 - i] = (parlor_ranked){legal[i], (double)i};
    return atomic_load(q->cancelled) ? PARLOR_ECANCELED : 0;
}

static const parlor_player player = {.names = "greedy", .plays = plays, .rank = rank};

PARLOR_PLUGIN(.kind = PARLOR_PLAYER, .name = "greedy", .version = "1", .summary = "takes the most",
              .player = &player);
