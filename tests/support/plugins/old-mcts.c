/* The `mcts` of Parlor 1.0 under another name, against which bench/opponents.c measures. */
#include "kit/base/ranking.h"

#include <math.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOVES_PER_EFFORT = 1500, /* simulated moves for each percent of effort */
    MOST_NODES = 1 << 15,
    LONGEST_PATH = 64,
    LONGEST_ROLLOUT = 256,
};

static const double EXPLORATION = 1.0;

typedef struct node {
    parlor_move move;
    int seat;        /* that makes the move */
    int first_child; /* 0, the root, stands for none */
    int next_sibling;
    int visits;
    double total;
} node;

typedef struct search {
    const parlor_game *game;
    dice dice;
    node *nodes;
    int node_count;
    long moves_left;
    double lowest; /* of the rewards so far, to bring scores into the range 0 to 1 */
    double highest;
    alignas(max_align_t) unsigned char state[PARLOR_MAX_STATE];
} search;

static void let_chance_act(search *s) {
    parlor_spawn spawns[PARLOR_MAX_SPAWNS];
    size_t count = s->game->spawns(s->state, spawns);
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += spawns[i].weight;
    size_t roll = dice_roll(&s->dice, total);
    for (size_t i = 0; i < count; roll -= spawns[i++].weight)
        if (roll < spawns[i].weight) {
            s->game->place(s->state, spawns[i], NULL);
            return;
        }
}

static void play(search *s, parlor_move move) {
    s->game->play(s->state, move, NULL);
    if (s->game->spawns && s->game->standing(s->state).turn == PARLOR_CHANCE)
        let_chance_act(s);
    s->moves_left--;
}

static int child_for(const search *s, int parent, parlor_move move) {
    int child = s->nodes[parent].first_child;
    while (child && s->nodes[child].move != move)
        child = s->nodes[child].next_sibling;
    return child;
}

static int add_child(search *s, int parent, parlor_move move) {
    if (s->node_count == MOST_NODES)
        return 0;
    s->nodes[s->node_count] = (node){.move = move,
                                     .seat = s->game->standing(s->state).turn,
                                     .next_sibling = s->nodes[parent].first_child};
    return s->nodes[parent].first_child = s->node_count++;
}

static double mean_of(const search *s, const node *n) {
    return (n->total / n->visits - s->lowest) / MAX(s->highest - s->lowest, 1);
}

/* An untried move if there is one, else the most promising by UCB1; or 0 to stop here. */
static int choose_child(search *s, int parent) {
    parlor_move moves[PARLOR_MAX_MOVES];
    size_t count = s->game->moves(s->state, moves);
    size_t offset = dice_roll(&s->dice, count);
    double log_visits = log(s->nodes[parent].visits + 1);
    int best = 0;
    double best_promise = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        parlor_move move = moves[(i + offset) % count];
        int child = child_for(s, parent, move);
        if (!child)
            return add_child(s, parent, move);
        const node *n = &s->nodes[child];
        double promise = mean_of(s, n) + EXPLORATION * sqrt(log_visits / n->visits);
        if (promise > best_promise) {
            best_promise = promise;
            best = child;
        }
    }
    return best;
}

static void roll_out(search *s) {
    parlor_move moves[PARLOR_MAX_MOVES];
    size_t count;
    for (int i = 0; i < LONGEST_ROLLOUT && (count = s->game->moves(s->state, moves)); i++)
        play(s, moves[dice_roll(&s->dice, count)]);
}

static bool plays_for_points(const parlor_game *game) {
    return game->seats == 1 && (game->flags & PARLOR_GAME_SCORED);
}

static double reward(const search *s, parlor_standing end, int seat) {
    if (plays_for_points(s->game))
        return (double)end.score;
    if (end.status == PARLOR_WON)
        return s->game->seats == 1 || end.winner == seat;
    return end.status == PARLOR_LOST ? 0 : 0.5;
}

static void simulate(search *s) {
    int path[LONGEST_PATH] = {0};
    int length = 1;
    while (length < LONGEST_PATH && (length == 1 || s->nodes[path[length - 1]].visits) &&
           (path[length] = choose_child(s, path[length - 1])))
        play(s, s->nodes[path[length++]].move);
    roll_out(s);
    parlor_standing end = s->game->standing(s->state);
    for (int i = 0; i < length; i++) {
        node *n = &s->nodes[path[i]];
        double gained = reward(s, end, n->seat);
        s->lowest = MIN(s->lowest, gained);
        s->highest = MAX(s->highest, gained);
        n->total += gained;
        n->visits++;
    }
    s->moves_left--;
}

static int rank(void *instance, const parlor_question *q, parlor_ranking *ranking) {
    const parlor_game *game = q->game->game;
    bool points = plays_for_points(game);
    search s = {.game = game,
                .dice = {q->seed, 0},
                .nodes = mem_alloc(MOST_NODES, sizeof(node)),
                .node_count = 1,
                .moves_left = (long)q->effort * MOVES_PER_EFFORT,
                .lowest = INFINITY};
    ranking_begin(ranking, points ? PARLOR_SCALE_POINTS : PARLOR_SCALE_CHANCES, q, &s.dice);
    while ((s.moves_left > 0 || s.nodes[0].visits < (int)ranking->count) && !is_cancelled(q)) {
        memcpy(s.state, q->state, game->state_size);
        simulate(&s);
    }
    double so_far = points ? (double)game->standing(q->state).score : 0;
    for (size_t i = 0; i < ranking->count; i++) {
        const node *n = &s.nodes[child_for(&s, 0, ranking->moves[i].move)];
        ranking->moves[i].value = n->total / MAX(n->visits, 1) - so_far;
    }
    ranking_sort(ranking);
    free(s.nodes);
    return is_cancelled(q) ? PARLOR_ECANCELED : 0;
}

static bool plays(const char *name, const parlor_plugin *game) {
    return true;
}

static const parlor_player player = {.names = "old-mcts", .plays = plays, .rank = rank};

PARLOR_PLUGIN(.kind = PARLOR_PLAYER, .name = "old-mcts", .version = "1.0.0",
              .summary = "plays any game by Monte Carlo tree search", .player = &player);
