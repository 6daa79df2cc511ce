/* A player that looks two moves ahead: it takes a win, and avoids giving one away. */
#include <parlor/player.h>

#include <stdalign.h>
#include <string.h>

/* A state has no pointers, so a copy of its bytes is a position to try moves on. */
typedef struct position {
    alignas(max_align_t) unsigned char bytes[PARLOR_MAX_STATE];
} position;

static position after(const parlor_game *game, const void *state, parlor_move move) {
    position next;
    memcpy(next.bytes, state, game->state_size);
    game->play(next.bytes, move, NULL);
    return next;
}

/* 1 if the move wins, -1 if the other seat has won by its next move, and otherwise 0. */
static int judge(const parlor_game *game, const void *state, parlor_move move) {
    int own = game->standing(state).turn;
    position next = after(game, state, move);
    parlor_standing then = game->standing(next.bytes);
    if (then.winner != PARLOR_NOBODY)
        return then.winner == own ? 1 : -1;
    parlor_move replies[PARLOR_MAX_MOVES];
    size_t count = then.turn == own ? 0 : game->moves(next.bytes, replies);
    for (size_t i = 0; i < count; i++) {
        position later = after(game, next.bytes, replies[i]);
        if (game->standing(later.bytes).winner == 1 - own)
            return -1;
    }
    return 0;
}

static int rank(void *instance, const parlor_question *question, parlor_ranking *ranking) {
    const parlor_game *game = question->game->game;
    parlor_move moves[PARLOR_MAX_MOVES];
    ranking->scale = PARLOR_SCALE_ORDER;
    ranking->count = game->moves(question->state, moves);
    for (size_t i = 0; i < ranking->count; i++) {
        if (atomic_load(question->cancelled))
            return PARLOR_ECANCELED;
        parlor_ranked judged = {moves[i], judge(game, question->state, moves[i])};
        size_t at = i;
        for (; at > 0 && ranking->moves[at - 1].value < judged.value; at--)
            ranking->moves[at] = ranking->moves[at - 1];
        ranking->moves[at] = judged;
    }
    return 0;
}

static bool plays(const char *name, const parlor_plugin *game) {
    return game->game->seats == 2 && !game->game->spawns;
}

static const parlor_player player = {.names = "wary", .plays = plays, .rank = rank};

PARLOR_PLUGIN(.kind = PARLOR_PLAYER, .name = "wary", .version = "1.0",
              .summary = "takes a win, and avoids giving one away", .player = &player);
