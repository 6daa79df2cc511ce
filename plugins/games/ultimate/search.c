#include "search.h"

#include "playout.h"

#include <math.h>
#include <stdlib.h>

/* Results, in half points. */
enum { LOSS, DRAW, WIN };

enum {
    NODES_PER_PLAYOUT = 5,
    EVEN_SHARE = 6, /* one playout in so many is shared evenly, so that bad moves get true values */
};

/* These were tuned by matches against other values, in equal time. */
static const float EXPLORATION = 0.45F, GLANCE_WEIGHT = 0.5F, THREAT = 0.3F, UNTRIED = 0.6F;

static const double NEAR_CERTAIN = 0.99;

/* A move. All is seen from the side that makes it. */
typedef struct node {
    float mean;
    float doubt; /* one over the root of its visits */
    uint32_t visits;
    uint32_t first_child; /* 0 until its children are listed */
    float glance;
    uint8_t child_count;
    uint8_t move;
    uint8_t least, most; /* the result that it is proved to have */
} node;

typedef struct search {
    node *nodes;
    size_t count;
    size_t capacity;
    uint32_t fewest_visits; /* for a move of the root */
    dice dice;
} search;

static bool is_proved(const node *n) {
    return n->least == n->most;
}

static bool has_threat(const board *b, unsigned seat, unsigned small) {
    return board_winning_spots(b, seat, small) != 0;
}

float search_glance(const board *before, const board *after, unsigned small) {
    unsigned own = before->turn;
    if (after->won[own] != before->won[own])
        return 1;
    return THREAT * (float)(has_threat(after, own, small) - has_threat(before, own, small) +
                            has_threat(before, !own, small) - has_threat(after, !own, small));
}

static bool can_win_at_once(const board *b) {
    unsigned deciding = board_choices(b) & lines_of[b->won[b->turn]].completing;
    for (; deciding; deciding &= deciding - 1)
        if (has_threat(b, b->turn, (unsigned)__builtin_ctz(deciding)))
            return true;
    return false;
}

/* Giving a free choice of board is as bad, at a glance, as taking a board is good. */
static node node_for(const board *b, unsigned move) {
    board after = *b;
    board_play(&after, move / NINE, move % NINE);
    float glance = search_glance(b, &after, move / NINE) - (float)(after.sent == ANY_BOARD);
    node n = {.mean = UNTRIED,
              .doubt = 1,
              .glance = GLANCE_WEIGHT * glance,
              .move = (uint8_t)move,
              .most = WIN};
    if (board_is_over(&after))
        n.least = n.most = board_winner(&after) < 0 ? DRAW : WIN;
    else if (can_win_at_once(&after))
        n.most = LOSS;
    return n;
}

/* Returns whether more is proved than was. */
static bool prove_from_children(const search *s, node *n) {
    uint8_t least = LOSS, most = LOSS;
    for (const node *c = &s->nodes[n->first_child], *end = c + n->child_count; c < end; c++) {
        least = MAX(least, c->least);
        most = MAX(most, c->most);
    }
    bool is_news = n->least != WIN - most || n->most != WIN - least;
    n->least = WIN - most;
    n->most = WIN - least;
    return is_news;
}

static void add_children(search *s, node *n, const board *b, const parlor_move *moves,
                         size_t count) {
    n->first_child = (uint32_t)s->count;
    n->child_count = (uint8_t)count;
    for (size_t i = 0; i < count; i++)
        s->nodes[s->count++] = node_for(b, (unsigned)moves[i]);
}

static node *most_promising(const search *s, const node *parent) {
    float urge = EXPLORATION * sqrtf(logf((float)parent->visits + 2));
    node *best = &s->nodes[parent->first_child];
    float best_promise = -INFINITY;
    for (node *c = best, *end = c + parent->child_count; c < end; c++) {
        float promise = !is_proved(c) ? c->mean + (urge + c->glance) * c->doubt
                        : c->least    ? (float)c->least / WIN
                                      : -INFINITY;
        if (promise > best_promise) {
            best_promise = promise;
            best = c;
        }
    }
    return best;
}

/* The search goes on after a win is proved, since the other moves need their values too. Returns
 * NULL once all are proved. */
static node *next_at_root(const search *s) {
    node *rarest = NULL;
    for (node *c = &s->nodes[1], *end = c + s->nodes[0].child_count; c < end; c++)
        if (!is_proved(c) && (!rarest || c->visits < rarest->visits))
            rarest = c;
    if (!rarest || rarest->visits < s->fewest_visits)
        return rarest;
    node *best = most_promising(s, &s->nodes[0]);
    return is_proved(best) ? rarest : best;
}

static void add_result(node *n, int result) {
    n->visits++;
    n->mean += ((float)result / WIN - n->mean) / (float)n->visits;
    n->doubt = 1 / sqrtf((float)n->visits);
}

static void simulate(search *s, board b, node *n) {
    node *path[CELLS];
    size_t length = 0;
    bool has_proved = false;
    for (;; n = most_promising(s, n)) {
        path[length++] = n;
        board_play(&b, n->move / NINE, n->move % NINE);
        if (!is_proved(n) && !n->first_child && n->visits && s->count + CELLS <= s->capacity) {
            parlor_move moves[CELLS];
            add_children(s, n, &b, moves, board_moves(&b, moves));
            has_proved = prove_from_children(s, n);
        }
        if (is_proved(n) || !n->first_child)
            break;
    }
    int result = n->least;
    if (!is_proved(n)) {
        int winner = playout(b, &s->dice);
        result = winner < 0 ? DRAW : winner == b.turn ? LOSS : WIN;
    }
    for (size_t i = length; i-- > 0; result = WIN - result) {
        if (has_proved && i + 1 < length)
            has_proved = prove_from_children(s, path[i]);
        add_result(path[i], result);
    }
    s->nodes[0].visits++;
}

static double chances_of(const node *n) {
    if (is_proved(n))
        return (double)n->least / WIN;
    return CLAMP(n->mean, MAX((double)n->least / WIN, 1 - NEAR_CERTAIN),
                 MIN((double)n->most / WIN, NEAR_CERTAIN));
}

/* A mean that few playouts stand behind counts for less. Of wins the one that was proved soonest is
 * the simplest, and of losses the last is the hardest to find. */
static double preference_for(const node *n) {
    double effort = 1e-9 * n->visits;
    if (is_proved(n))
        return n->least == LOSS ? effort - 1 : chances_of(n) - effort;
    return MAX(chances_of(n) - n->doubt / 2, (double)n->least / WIN + effort);
}

static void write_ranking(const search *s, parlor_ranking *ranking) {
    for (size_t i = 0; i < ranking->count; i++)
        ranking->moves[i] = (parlor_ranked){(parlor_move)(i + 1), preference_for(&s->nodes[i + 1])};
    ranking_sort(ranking);
    double highest = 1;
    for (parlor_ranked *r = ranking->moves; r < ranking->moves + ranking->count; r++) {
        const node *n = &s->nodes[r->move];
        highest = MIN(highest, chances_of(n));
        *r = (parlor_ranked){n->move, highest};
    }
}

long search_rank(const parlor_question *q, long budget, parlor_ranking *ranking) {
    const board *b = q->state;
    search s = {.count = 1,
                .capacity = (size_t)budget * NODES_PER_PLAYOUT + 2 * CELLS,
                .dice = {q->seed, 0}};
    ranking_begin(ranking, PARLOR_SCALE_CHANCES, q, &s.dice);
    parlor_move moves[CELLS];
    for (size_t i = 0; i < ranking->count; i++)
        moves[i] = ranking->moves[i].move;
    s.fewest_visits = (uint32_t)(budget / EVEN_SHARE / (long)MAX(ranking->count, 1));
    s.nodes = mem_resize(NULL, s.capacity, sizeof *s.nodes);
    s.nodes[0] = (node){.most = WIN};
    add_children(&s, &s.nodes[0], b, moves, ranking->count);
    for (node *next; s.nodes[0].visits < budget && !is_cancelled(q) && (next = next_at_root(&s));)
        simulate(&s, *b, next);
    write_ranking(&s, ranking);
    long playouts = s.nodes[0].visits;
    free(s.nodes);
    return playouts;
}
