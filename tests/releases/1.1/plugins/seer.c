/* A coach for `hop` that gives each move a chance: the longer the move, the better. */
#include <parlor/player.h>

#include <string.h>

static bool plays(const char *name, const parlor_plugin *game) {
    return !strcmp(game->name, "hop");
}

static int rank(void *instance, const parlor_question *question, parlor_ranking *ranking) {
    parlor_move legal[PARLOR_MAX_MOVES];
    ranking->scale = PARLOR_SCALE_ORDER;
    ranking->count = question->game->game->moves(question->state, legal);
    for (size_t i = 0; i < ranking->count; i++)
        ranking->moves[ranking->count - 1 - i] = (parlor_ranked){legal[i], legal[i]};
    return 0;
}

static int advise(void *instance, const parlor_question *question, parlor_ranking *ranking,
                  parlor_insight *insight) {
    int status = rank(instance, question, ranking);
    insight->goal = 6;
    for (size_t i = 0; i < ranking->count; i++)
        insight->chances[i] = ranking->moves[i].value / 4;
    return status;
}

static const char *describe(const char *name) {
    return "fills as much as it may";
}

static const parlor_player player = {
    .names = "seer", .plays = plays, .rank = rank, .describe = describe, .advise = advise};

PARLOR_PLUGIN(.kind = PARLOR_PLAYER, .name = "seer", .version = "1", .summary = "foresees",
              .player = &player);
