/* The 2048 players: `quick` and `strong` search over a small and a large network, and `exact` looks
 * up the solution of 3x3. Each falls back on a heuristic for boards that it does not know. */
#include "heuristic.h"
#include "kit/base/ranking.h"
#include "kit/disk/files.h"
#include "kit/present/board.h"
#include "mind.h"
#include "train.h"

#include <stdlib.h>
#include <unistd.h>

static shape shape_of(const parlor_player_context *context) {
    return str_equal(context->name, "exact")    ? SOLUTION
           : str_equal(context->name, "strong") ? LARGE
                                                : SMALL;
}

static bool is_set(const parlor_setting *options, size_t count, const char *name,
                   const char *value) {
    for (size_t i = 0; i < count; i++)
        if (str_equal(options[i].name, name))
            return str_equal(options[i].value, value);
    return false;
}

static parlor_direction direction_of(const parlor_view *view, parlor_move move) {
    parlor_direction way = PARLOR_LEFT;
    while (way < PARLOR_DOWN && view->directions[way] != move)
        way++;
    return way;
}

static int advise(void *instance, const parlor_question *q, parlor_ranking *ranking,
                  parlor_insight *insight) {
    parlor_view view;
    view_of(q->game->game, q->state, &view);
    grid g = {.side = MIN(view.rows, LARGEST_SIDE)};
    for (int i = 0; i < g.side * g.side; i++)
        g.ranks[i] = view.cells[i].shade;

    appraisal a;
    bool known =
        mind_appraise(instance, &g, !is_set(q->options, q->option_count, "rules", "twos"), q, &a);
    ranking_begin(ranking, known ? PARLOR_SCALE_POINTS : PARLOR_SCALE_ORDER, q,
                  &(dice){q->seed, 0});
    for (parlor_ranked *r = ranking->moves; r < ranking->moves + ranking->count; r++) {
        parlor_direction way = direction_of(&view, r->move);
        r->value = known ? a.values[way] : heuristic_value(&g, way);
    }
    ranking_sort(ranking);
    insight->goal = known && a.goal_rank ? INT64_C(1) << a.goal_rank : 0;
    insight->has_costs = !known;
    for (size_t i = 0; i < ranking->count; i++) {
        if (insight->goal)
            insight->chances[i] = a.chances[direction_of(&view, ranking->moves[i].move)];
        if (insight->has_costs)
            insight->costs[i] = heuristic_cost(ranking->moves[0].value, ranking->moves[i].value);
    }
    return is_cancelled(q) ? PARLOR_ECANCELED : 0;
}

static int rank(void *instance, const parlor_question *q, parlor_ranking *ranking) {
    parlor_insight unused;
    return advise(instance, q, ranking, &unused);
}

static char *weights_in(const char *folder, const parlor_player_context *context) {
    return str_format("%s/weights/2048-%s.weights", folder, context->name);
}

static bool is_trained(const parlor_player_context *context) {
    char *own = context->data_folder ? weights_in(context->data_folder, context) : NULL;
    bool exists = own && access(own, F_OK) == 0;
    free(own);
    return exists;
}

static parlor_fit suits(const parlor_player_context *context, const parlor_setting *options,
                        size_t count, parlor_error *why) {
    if (shape_of(context) != SOLUTION)
        return PARLOR_FIT;
    if (is_set(options, count, "size", "3") && !is_set(options, count, "rules", "twos"))
        return is_trained(context) ? PARLOR_BEST_FIT : PARLOR_FIT;
    set_error(why, "exact plays only with --size 3 and the classic rules");
    return PARLOR_UNFIT;
}

static const char NO_HOME[] =
    "there is no folder for weights: neither HOME nor XDG_DATA_HOME is set";

/* The user's own training comes before what was installed. */
static int open_player(const parlor_player_context *context, void **instance, parlor_error *error) {
    shape s = shape_of(context);
    bool trained = is_trained(context), installed = s == SMALL && !trained;
    if (!installed && !context->data_folder)
        return FAIL(error, NO_HOME);
    char *path = weights_in(installed ? context->share_folder : context->data_folder, context);
    weight_file *file;
    int status = weights_load(&file, s, path, installed, error);
    free(path);
    if (status == PARLOR_EFAIL)
        set_error(error, "%s; run: parlor train 2048%s%s%s", error->message,
                  s == LARGE ? "" : " --player ", s == LARGE ? "" : context->name,
                  trained ? " --afresh" : "");
    if (status < 0)
        return PARLOR_EFAIL;
    *instance = mind_open(file);
    return 0;
}

static void close_player(void *instance) {
    mind_close(instance);
}

static int train(const parlor_training *t, parlor_error *error) {
    if (t->file)
        return train_weights(shape_of(t->context), t->file, t, error);
    if (!t->context->data_folder)
        return FAIL(error, NO_HOME);
    char *folder = str_format("%s/weights", t->context->data_folder);
    char *path = weights_in(t->context->data_folder, t->context);
    int status = make_folders(folder, error);
    if (status == 0)
        status = train_weights(shape_of(t->context), path, t, error);
    free(folder);
    free(path);
    return status;
}

static bool plays(const char *name, const parlor_plugin *game) {
    return str_equal(game->name, "2048");
}

static const parlor_player functions = {
    .names = "quick|strong|exact",
    .plays = plays,
    .open = open_player,
    .close = close_player,
    .rank = rank,
    .learners = "strong|quick|exact",
    .train = train,
    .advise = advise,
    .suits = suits,
};

PARLOR_PLUGIN(.kind = PARLOR_PLAYER, .name = "tuples", .version = PARLOR_VERSION,
              .summary = "2048 by expectimax over learnt n-tuple networks", .player = &functions);
