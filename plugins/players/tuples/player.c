/* The 2048 players `quick` and `strong`: the same search over a small and a large network. */
#include "heuristic.h"
#include "kit/base/ranking.h"
#include "kit/io/files.h"
#include "kit/present/board.h"
#include "search.h"
#include "train.h"
#include "weights.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct level {
    const char *name;
    shape shape;
    uint64_t budget;  /* positions valued for a move, at most */
    int highest_rank; /* that the network has seen enough of */
} level;

static const level QUICK = {"quick", SMALL, 2000, 12};
static const level STRONG = {"strong", LARGE, 3000, 14};

typedef struct player {
    const level *level;
    network network;
    slide_table slides;
} player;

/* Closes the highest gap among the ranks, by halving every tile above it. The board plays much the
 * same, and looks like one that the network knows. Returns false if there is no gap. */
static bool downgrade(grid *g) {
    enum { LOWEST_GAP = 4 }; /* below it, new tiles would close the gap for real */
    uint64_t present = 0;
    for (int i = 0; i < 16; i++)
        present |= (uint64_t)1 << g->ranks[i];
    int gap = 63 - __builtin_clzll(present);
    while (gap >= LOWEST_GAP && (present >> gap & 1))
        gap--;
    for (int i = 0; gap >= LOWEST_GAP && i < 16; i++)
        g->ranks[i] = (uint8_t)(g->ranks[i] - (g->ranks[i] > gap));
    return gap >= LOWEST_GAP;
}

static int count_from(const grid *g, int rank) {
    int count = 0;
    for (int i = 0; i < 16; i++)
        count += g->ranks[i] >= rank;
    return count;
}

static bool as_bitboard(grid g, const level *l, bitboard *b) {
    if (g.side != 4)
        return false;
    while (count_from(&g, l->highest_rank + 1) && downgrade(&g))
        continue;
    *b = 0;
    for (int i = 0; i < 16; i++)
        *b |= (bitboard)g.ranks[i] << 4 * i;
    return !count_from(&g, HIGHEST_RANK + 1) && count_from(&g, HIGHEST_RANK) < 2;
}

static bool spawns_fours(const parlor_question *q) {
    for (size_t i = 0; i < q->option_count; i++)
        if (str_equal(q->options[i].name, "rules"))
            return !str_equal(q->options[i].value, "twos");
    return true;
}

static parlor_direction direction_of(const parlor_view *view, parlor_move move) {
    parlor_direction way = PARLOR_LEFT;
    while (way < PARLOR_DOWN && view->directions[way] != move)
        way++;
    return way;
}

static int rank(void *instance, const parlor_question *q, parlor_ranking *ranking) {
    const player *p = instance;
    parlor_view view;
    view_of(q->game->game, q->state, &view);
    grid g = {.side = MIN(view.rows, LARGEST_SIDE)};
    for (int i = 0; i < g.side * g.side; i++)
        g.ranks[i] = view.cells[i].shade;

    bitboard b;
    float values[4];
    bool known = as_bitboard(g, p->level, &b);
    if (known)
        search_values(&(search_terms){&p->slides, &p->network, spawns_fours(q) ? 0.1F : 0,
                                      p->level->budget * (uint64_t)q->effort / 100, q->cancelled},
                      b, values);
    ranking_begin(ranking, known ? PARLOR_SCALE_POINTS : PARLOR_SCALE_ORDER, q,
                  &(dice){q->seed, 0});
    for (parlor_ranked *r = ranking->moves; r < ranking->moves + ranking->count; r++) {
        parlor_direction way = direction_of(&view, r->move);
        r->value = known ? values[way] : heuristic_value(&g, way);
    }
    ranking_sort(ranking);
    return is_cancelled(q) ? PARLOR_ECANCELED : 0;
}

static const level *level_of(const parlor_player_context *context) {
    return str_equal(context->name, STRONG.name) ? &STRONG : &QUICK;
}

static char *weights_in(const char *folder, const level *l) {
    return str_format("%s/weights/2048-%s.weights", folder, l->name);
}

static const char NO_HOME[] =
    "there is no folder for weights: neither HOME nor XDG_DATA_HOME is set";

/* The user's own training comes before what was installed. */
static int load(const parlor_player_context *context, player *p, parlor_error *error) {
    char *own = context->data_folder ? weights_in(context->data_folder, p->level) : NULL;
    char *installed = weights_in(context->share_folder, p->level);
    bool exists = own && access(own, F_OK) == 0;
    const char *path = exists || p->level == &STRONG ? own : installed;
    int status = path ? network_load(&p->network, path, error) : FAIL(error, NO_HOME);
    if (status == PARLOR_EFAIL && path)
        set_error(error, "%s; run: parlor train 2048%s%s", error->message,
                  p->level == &QUICK ? " --player quick --minutes 1 --threads 1" : "",
                  exists ? " --afresh" : "");
    free(own);
    free(installed);
    return status < 0 ? PARLOR_EFAIL : 0;
}

static int open_player(const parlor_player_context *context, void **instance, parlor_error *error) {
    player *p = mem_alloc(1, sizeof *p);
    p->level = level_of(context);
    p->network.shape = p->level->shape;
    if (load(context, p, error) < 0) {
        free(p);
        return PARLOR_EFAIL;
    }
    slide_table_fill(&p->slides);
    if (p->network.shape == SMALL)
        network_fold(&p->network);
    *instance = p;
    return 0;
}

static void close_player(void *instance) {
    network_free(&((player *)instance)->network);
    free(instance);
}

static int train(const parlor_training *t, parlor_error *error) {
    const level *l = level_of(t->context);
    if (t->file)
        return train_network(l->shape, t->file, t, error);
    if (!t->context->data_folder)
        return FAIL(error, NO_HOME);
    char *folder = str_format("%s/weights", t->context->data_folder);
    char *path = weights_in(t->context->data_folder, l);
    int status = make_folders(folder, error);
    if (status == 0)
        status = train_network(l->shape, path, t, error);
    free(folder);
    free(path);
    return status;
}

static bool plays(const char *name, const parlor_plugin *game) {
    return str_equal(game->name, "2048");
}

static const parlor_player functions = {
    .names = "quick|strong",
    .plays = plays,
    .open = open_player,
    .close = close_player,
    .rank = rank,
    .learners = "strong|quick",
    .train = train,
};

PARLOR_PLUGIN(.kind = PARLOR_PLAYER, .name = "tuples", .version = PARLOR_VERSION,
              .summary = "2048 by expectimax over learnt n-tuple networks", .player = &functions);
