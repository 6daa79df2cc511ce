/* Four opponents for games for two without chance. They err as people do, by not looking far
 * enough ahead, rather than by throwing a move away at random. */
#include "kit/base/ranking.h"

#include <math.h>
#include <string.h>

enum { WIN = 1000 }; /* less the moves that it takes, so a quick win beats a slow one */

/* A level looks less far ahead where alpha-beta would have to make more moves than this. */
static const double MOST_MOVES = 2e6;

typedef struct level {
    const char *name;
    int depths[5]; /* how many moves it looks ahead; one of these is drawn for each move */
    bool exact;
    const char *about;
} level;

static const level levels[] = {
    {"easy", {0, 0, 1, 1, 2}, false, "often sees its own win, but seldom yours"},
    {"medium", {2, 2, 2, 2, 2}, false, "takes a win and blocks one, but sees no trap"},
    {"hard", {4, 6, 6, 6, 6}, false, "sets and avoids traps, and is seldom outplanned"},
    {"perfect", {9, 9, 9, 9, 9}, true, "looks to the end of the game, and never loses"},
};

typedef struct search {
    const parlor_question *question;
    const parlor_game *game;
    int seat;
    int depth;
} search;

static void play_on_copy(const search *s, const void *state, parlor_move move, any_state *after) {
    memcpy(after, state, s->game->state_size);
    s->game->play(after, move, NULL);
}

/* Alpha-beta, always from the searching seat's side, so turns need not alternate. */
static int value_of(const search *s, const void *state, int made, int alpha, int beta) {
    parlor_standing now = s->game->standing(state);
    if (now.winner >= 0)
        return now.winner == s->seat ? WIN - made : made - WIN;
    if (now.turn < 0 || made == s->depth || is_cancelled(s->question))
        return 0;
    parlor_move moves[PARLOR_MAX_MOVES];
    size_t count = s->game->moves(state, moves);
    for (size_t i = 0; i < count && alpha < beta; i++) {
        any_state after;
        play_on_copy(s, state, moves[i], &after);
        int value = value_of(s, &after, made + 1, alpha, beta);
        if (now.turn == s->seat)
            alpha = MAX(alpha, value);
        else
            beta = MIN(beta, value);
    }
    return now.turn == s->seat ? alpha : beta;
}

static int threats_in(const search *s, const void *state) {
    parlor_move moves[PARLOR_MAX_MOVES];
    size_t count = s->game->moves(state, moves);
    int threats = 0;
    for (size_t i = 0; i < count; i++) {
        any_state after;
        play_on_copy(s, state, moves[i], &after);
        threats += s->game->standing(&after).winner == 1 - s->seat;
    }
    return threats;
}

/* Facing two threats, a person still blocks one. */
static double value_of_move(const search *s, parlor_move move) {
    any_state after;
    play_on_copy(s, s->question->state, move, &after);
    int value = value_of(s, &after, 1, -WIN, WIN);
    return value < 0 ? value - threats_in(s, &after) / (double)PARLOR_MAX_MOVES : value;
}

/* Each of its own moves is searched apart, and after that about every second move is cut off. */
static int affordable(int depth, size_t choices) {
    while (depth > 2 && pow((double)choices, 1 + (depth + 1) / 2.0) > MOST_MOVES)
        depth--;
    return depth;
}

static int rank(void *instance, const parlor_question *q, parlor_ranking *ranking) {
    const level *l = instance;
    dice d = {q->seed, 0};
    search s = {q, q->game->game, q->game->game->standing(q->state).turn,
                l->depths[dice_roll(&d, COUNT_OF(l->depths))]};
    ranking_begin(ranking, l->exact ? PARLOR_SCALE_EXACT : PARLOR_SCALE_ORDER, q, &d);
    if (!l->exact)
        s.depth = affordable(s.depth, ranking->count);
    for (size_t i = 0; s.depth && i < ranking->count; i++)
        ranking->moves[i].value = value_of_move(&s, ranking->moves[i].move);
    ranking_sort(ranking);
    for (size_t i = 0; i < ranking->count; i++)
        ranking->moves[i].value = (ranking->moves[i].value > 0) - (ranking->moves[i].value < 0);
    return is_cancelled(q) ? PARLOR_ECANCELED : 0;
}

/* Only in tic-tac-toe are nine moves known to reach the end. */
static bool plays(const char *name, const parlor_plugin *game) {
    if (str_equal(name, "perfect"))
        return str_equal(game->name, "tictactoe");
    return game->game->seats == 2 && !game->game->spawns;
}

static const level *level_named(const char *name) {
    size_t i = 0;
    while (i + 1 < COUNT_OF(levels) && !str_equal(levels[i].name, name))
        i++;
    return &levels[i];
}

static int open_level(const parlor_player_context *context, void **instance, parlor_error *error) {
    *instance = (void *)level_named(context->name);
    return 0;
}

static const char *describe(const char *name) {
    return level_named(name)->about;
}

static const parlor_player player = {
    .names = "easy|medium|hard|perfect",
    .plays = plays,
    .open = open_level,
    .rank = rank,
    .describe = describe,
};

PARLOR_PLUGIN(.kind = PARLOR_PLAYER, .name = "minimax", .version = PARLOR_VERSION,
              .summary = "opponents that look a few moves ahead, or to the end", .player = &player);
