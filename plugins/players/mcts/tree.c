/* A node stands for a sequence of moves rather than for a position, so chance needs no nodes: it is
 * simply drawn anew on each visit. Without chance a sequence has one outcome, and wins are proved
 * from the ends of games upwards. */
#include "tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NODES = 1 << 18, LONGEST_PATH = 64, LONGEST_ROLLOUT = 256, MANY_MOVES = 32 };

/* It is wider at the root, whose values are all shown. */
static const double EXPLORATION = 0.5, ROOT_EXPLORATION = 1.0;

static const double NEAR_CERTAIN = 0.99;

typedef struct tally {
    int games;
    double total;
} tally;

typedef struct node {
    parlor_move move;
    int8_t seat;     /* that makes the move */
    int8_t proved;   /* 1 if it wins for that seat, -1 if it loses, 0 if neither is known */
    int first_child; /* 0, the root, stands for none */
    int next_sibling;
    tally tally;
} node;

/* What is kept for each number that a move can have. */
typedef struct by_move {
    int child;     /* of the node that is being left; otherwise 0 */
    int last_made; /* the game in which the root's seat last made it */
} by_move;

typedef struct search {
    const parlor_game *game;
    const parlor_ranking *ranking; /* node i + 1 is its move i */
    dice *dice;
    node *nodes;
    int node_count;
    by_move *by_move;
    tally sooner_or_later[PARLOR_MAX_MOVES]; /* the games in which each of its moves was made */
    int seat;
    long moves_left;
    double lowest; /* of the rewards so far, to bring scores into the range 0 to 1 */
    double highest;
    any_state state;
} search;

static void let_chance_act(search *s) {
    parlor_spawn spawns[PARLOR_MAX_SPAWNS];
    size_t count = s->game->spawns(&s->state, spawns);
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += spawns[i].weight;
    size_t roll = dice_roll(s->dice, total);
    for (size_t i = 0; i < count; roll -= spawns[i++].weight)
        if (roll < spawns[i].weight) {
            s->game->place(&s->state, spawns[i], NULL);
            return;
        }
}

static bool has_many_moves(const search *s) {
    return s->ranking->count > MANY_MOVES;
}

static void play(search *s, parlor_move move) {
    if (has_many_moves(s) && s->game->standing(&s->state).turn == s->seat)
        s->by_move[move].last_made = s->nodes[0].tally.games + 1;
    s->game->play(&s->state, move, NULL);
    if (s->game->spawns && s->game->standing(&s->state).turn == PARLOR_CHANCE)
        let_chance_act(s);
    s->moves_left--;
}

static int add_child(search *s, int parent, parlor_move move) {
    if (s->node_count == MOST_NODES)
        return 0;
    s->nodes[s->node_count] = (node){.move = move,
                                     .seat = (int8_t)s->game->standing(&s->state).turn,
                                     .next_sibling = s->nodes[parent].first_child};
    return s->nodes[parent].first_child = s->node_count++;
}

/* Among many moves, few games begin with each. So until there are more, one of the root's is judged
 * by all the games in which it was made at any time. */
static double value_of(const search *s, int index) {
    const tally *own = &s->nodes[index].tally;
    size_t count = s->ranking->count;
    if (!has_many_moves(s) || (size_t)index > count)
        return own->total / MAX(own->games, 1);
    const tally *any = &s->sooner_or_later[index - 1];
    double weight = (double)(count * count) / MANY_MOVES;
    return (own->total + weight * any->total / MAX(any->games, 1)) / (own->games + weight);
}

static double promise_of(const search *s, int index, double urge) {
    const node *n = &s->nodes[index];
    if (!index || !n->tally.games)
        return INFINITY;
    double value = (value_of(s, index) - s->lowest) / MAX(s->highest - s->lowest, 1);
    return value + urge / sqrt(n->tally.games);
}

static void note_children(search *s, int parent, bool present) {
    for (int child = s->nodes[parent].first_child; child; child = s->nodes[child].next_sibling)
        s->by_move[s->nodes[child].move].child = present ? child : 0;
}

/* An untried move if there is one, else the most promising by UCB1; or 0 to stop here. The root
 * goes on after a win is found, since its other moves need their values too. */
static int choose_child(search *s, int parent) {
    parlor_move moves[PARLOR_MAX_MOVES], best = PARLOR_NO_MOVE;
    size_t count = s->game->moves(&s->state, moves);
    size_t offset = dice_roll(s->dice, count);
    double urge =
        (parent ? EXPLORATION : ROOT_EXPLORATION) * sqrt(log(s->nodes[parent].tally.games + 1));
    double best_promise = -INFINITY;
    bool wins = false;
    note_children(s, parent, true);
    for (size_t i = 0; i < count; i++) {
        parlor_move move = moves[i + offset - (i + offset < count ? 0 : count)];
        int child = s->by_move[move].child;
        int proved = child ? s->nodes[child].proved : 0;
        double promise = proved ? -INFINITY : promise_of(s, child, urge);
        wins |= proved > 0;
        if (promise > best_promise) {
            best_promise = promise;
            best = move;
        }
    }
    int child = best < 0 ? 0 : s->by_move[best].child;
    note_children(s, parent, false);
    if (count && (best < 0 || (wins && parent))) {
        bool is_same_seat = s->nodes[parent].seat == s->game->standing(&s->state).turn;
        s->nodes[parent].proved = wins == is_same_seat ? 1 : -1;
        return 0;
    }
    return child || !count ? child : add_child(s, parent, best);
}

static void roll_out(search *s) {
    parlor_move moves[PARLOR_MAX_MOVES];
    size_t count;
    for (int i = 0; i < LONGEST_ROLLOUT && (count = s->game->moves(&s->state, moves)); i++)
        play(s, moves[dice_roll(s->dice, count)]);
}

/* What the game from the last node of a path brings to the seat that is to move at the root. */
static double finish_game(search *s, node *last) {
    bool has_points = s->ranking->scale == PARLOR_SCALE_POINTS;
    parlor_standing end = s->game->standing(&s->state);
    if (end.turn == PARLOR_NOBODY && !s->game->spawns && !has_points)
        last->proved = (int8_t)outcome_for(&end, last->seat);
    if (last->proved)
        return (last->proved > 0) == (last->seat == s->seat);
    roll_out(s);
    end = s->game->standing(&s->state);
    return has_points ? (double)end.score : (outcome_for(&end, s->seat) + 1) / 2.0;
}

static void add_game(tally *t, double reward) {
    t->total += reward;
    t->games++;
}

static void simulate(search *s) {
    int path[LONGEST_PATH] = {0};
    int length = 1;
    while (length < LONGEST_PATH && (length == 1 || s->nodes[path[length - 1]].tally.games) &&
           (path[length] = choose_child(s, path[length - 1])))
        play(s, s->nodes[path[length++]].move);
    double reward = finish_game(s, &s->nodes[path[length - 1]]);
    for (int i = 0; i < length; i++) {
        node *n = &s->nodes[path[i]];
        add_game(&n->tally, n->seat == s->seat ? reward : 1 - reward);
    }
    for (size_t i = 0; has_many_moves(s) && i < s->ranking->count; i++)
        if (s->by_move[s->ranking->moves[i].move].last_made == s->nodes[0].tally.games)
            add_game(&s->sooner_or_later[i], reward);
    s->lowest = MIN(s->lowest, reward);
    s->highest = MAX(s->highest, reward);
    s->moves_left--;
}

long tree_search(const parlor_question *q, parlor_ranking *ranking, long budget, dice *d) {
    const parlor_game *game = q->game->game;
    parlor_standing now = game->standing(q->state);
    bool has_points = ranking->scale == PARLOR_SCALE_POINTS;
    search s = {.game = game,
                .ranking = ranking,
                .dice = d,
                .nodes = mem_resize(NULL, MOST_NODES, sizeof(node)),
                .node_count = 1,
                .by_move = mem_alloc(INT16_MAX + 1, sizeof(by_move)),
                .seat = now.turn,
                .moves_left = budget,
                .lowest = has_points ? INFINITY : 0};
    s.nodes[0] = (node){.seat = (int8_t)now.turn};
    memcpy(&s.state, q->state, game->state_size);
    for (size_t i = 0; i < ranking->count; i++)
        add_child(&s, 0, ranking->moves[i].move);
    while ((s.moves_left > 0 || s.nodes[0].tally.games < (int)ranking->count) &&
           !s.nodes[0].proved && !is_cancelled(q)) {
        memcpy(&s.state, q->state, game->state_size);
        simulate(&s);
    }
    for (int i = 1; i <= (int)ranking->count; i++) {
        double value = value_of(&s, i);
        ranking->moves[i - 1].value = has_points ? value - (double)now.score
                                      : s.nodes[i].proved
                                          ? s.nodes[i].proved > 0
                                          : CLAMP(value, 1 - NEAR_CERTAIN, NEAR_CERTAIN);
    }
    long games = s.nodes[0].tally.games;
    free(s.nodes);
    free(s.by_move);
    return games;
}
