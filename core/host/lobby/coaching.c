/* It asks each game's own coach, whatever --player says, so that all figures can be compared. */
#include "host/lobby/coaching.h"

#include "host/lobby/past.h"
#include "host/loop/kept_log.h"
#include "kit/rules/position.h"
#include "match/puzzles.h"

static core *core_of(const parlor_coaching *self) {
    return CONTAINER_OF(self, core, coaching);
}

static const parlor_plugin *game_named(const parlor_coaching *self, const char *name) {
    parlor_error unused;
    return catalog_find(core_of(self)->plugins, name, PARLOR_GAME, &unused);
}

static char *as_text(json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT);
    json_decref(value);
    return text;
}

typedef struct reading {
    core *core;
    review review;
    match before;
    int status; /* of the coach, as against the log */
} reading;

static int visit(void *user, const follower *f, uint64_t number, parlor_error *error) {
    reading *r = user;
    const match *now = &f->match;
    if (r->before.setup.game && r->before.setup.game != now->setup.game)
        return 1;
    if (!r->review.coach)
        r->review.coach = computers_coach(&r->core->computers, NULL, &now->setup, error);
    r->status =
        r->review.coach ? review_step(&r->review, &r->before, &f->step, 0, error) : PARLOR_EFAIL;
    match_set(&r->before, &now->setup, &now->progress, &now->state);
    return r->status;
}

static int read_game(reading *r, const parlor_record *game, parlor_error *error) {
    log_span span;
    int status = kept_log_open(r->core, game->log, game->id, !game->shares_log, &span, error);
    if (status == 0) {
        follower f = {.plugins = r->core->plugins};
        status = follow_span(&f, &span, visit, r, error);
        follower_free(&f);
        kept_log_close(&span);
    } else if (r->core->sql) { /* unlike a file that has gone, a database will be back */
        return PARLOR_EFAIL;
    }
    if (r->status < 0)
        return r->status;
    return status < 0 || !str_equal(r->before.setup.id, game->id) ? PARLOR_EINVAL : 0;
}

static int review_game(const parlor_coaching *self, const parlor_record *game, int64_t date,
                       const atomic_bool *cancelled, char **summary, parlor_error *error) {
    reading r = {.core = core_of(self),
                 .review = {.effort = review_effort_for(game->moves), .cancelled = cancelled}};
    if (!game->log)
        return INVALID(error, "game %s has no log", game->id);
    if (past_is_sealed(r.core->ledger, game, date))
        return PARLOR_EILLEGAL;
    int status = read_game(&r, game, error);
    if (status == 0) {
        review_finish(&r.review, &r.before);
        *summary = as_text(puzzles_sum_up(&r.review));
    }
    review_free(&r.review);
    return status;
}

static json_t *options_as_strings(const char *text) {
    json_t *options = json_loads(text, 0, NULL), *strings = json_object(), *value;
    const char *name;
    json_object_foreach (options, name, value) {
        parlor_setting option;
        json_option_text(value, option.value, sizeof option.value);
        json_put(strings, name, json_safe_string(option.value));
    }
    json_decref(options);
    return strings;
}

/* Without a code, it is the opening. */
static int set_up(const parlor_coaching *self, const char *name, const char *options,
                  const char *code, match *m, teacher *t, parlor_error *error) {
    core *c = core_of(self);
    const parlor_plugin *game = catalog_find(c->plugins, name, PARLOR_GAME, error);
    if (!game)
        return PARLOR_EINVAL;
    json_t *values = options_as_strings(options);
    if (code && position_option(game))
        json_put(values, position_option(game)->name, json_safe_string(code));
    int status = setup_choose(&m->setup, game, object_option, values, &m->state, error);
    json_decref(values);
    if (status < 0)
        return status;
    t->coach = computers_coach(&c->computers, NULL, &m->setup, error);
    return t->coach ? 0 : PARLOR_EFAIL;
}

static int teach(const parlor_coaching *self, const char *game, const char *options,
                 const char *code, const atomic_bool *cancelled, char **lesson,
                 parlor_error *error) {
    match m = {0};
    teacher t = {NULL, USUAL_EFFORT, cancelled};
    json_t *taught;
    int status = set_up(self, game, options, code, &m, &t, error);
    if (status == 0 && (status = puzzle_teach(&t, &m, &taught, error)) == 0)
        *lesson = as_text(taught);
    return status;
}

static int find(const parlor_coaching *self, const char *game, int stage, uint64_t seed,
                const atomic_bool *cancelled, char code[PARLOR_CODE], parlor_error *error) {
    match m = {0};
    teacher t = {NULL, USUAL_EFFORT, cancelled};
    int status = set_up(self, game, "{}", NULL, &m, &t, error);
    m.setup.seed = seed;
    return status < 0 ? status : puzzle_find(&t, &m, stage, code, error);
}

parlor_coaching *coaching_offer(core *c) {
    c->coaching = (parlor_coaching){game_named, review_game, teach, find};
    return &c->coaching;
}
