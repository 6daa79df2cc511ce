#include "match/computers.h"

#include "kit/base/text.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct computer {
    computer *next;
    const parlor_plugin *plugin; /* a player; or the game whose opponent it is */
    const parlor_opponent *opponent;
    computer *borrowed; /* the player that plays for that opponent, if it has no `rank` */
    char name[32];
    parlor_player_context context;
    uv_mutex_t opening;
    bool is_open;
    void *instance;
};

static bool offers(const parlor_plugin *plugin, const char *name, const parlor_plugin *game) {
    return plugin && plugin->kind == PARLOR_PLAYER && choice_has(plugin->player->names, name) &&
           plugin->player->plays(name, game);
}

const char *coach_of(const parlor_plugin *game) {
    return game->game->coach ? game->game->coach : "mcts";
}

void computers_names(computers *r, const parlor_plugin *game, buffer *names) {
    for (const parlor_opponent *own = opponents_of(game); own->name; own++)
        if (!choice_has(buffer_text(names), own->name))
            buffer_join(names, "|", own->name);
    for (size_t i = r->plugins->count; i-- > 0;) {
        const parlor_plugin *plugin = catalog_usual_at(r->plugins, i);
        const char *list = plugin && plugin->kind == PARLOR_PLAYER ? plugin->player->names : NULL;
        for (char name[32]; choice_next(&list, name, sizeof name);)
            if (offers(plugin, name, game) && !choice_has(buffer_text(names), name))
                buffer_join(names, "|", name);
    }
}

const char *computers_describe(computers *r, const char *name, const parlor_plugin *game) {
    if (opponent_named(game, name))
        return opponent_named(game, name)->about;
    for (size_t i = 0; i < r->plugins->count; i++) {
        const parlor_plugin *plugin = catalog_usual_at(r->plugins, i);
        if (!offers(plugin, name, game))
            continue;
        bool describes = plugin->abi_minor >= 1 && plugin->player->describe;
        const char *phrase = describes ? plugin->player->describe(name) : NULL;
        return phrase ? phrase : plugin->summary;
    }
    return NULL;
}

static void explain_unknown(computers *r, const char *name, const parlor_plugin *game,
                            parlor_error *error) {
    buffer names = {0};
    buffer choices = {0};
    computers_names(r, game, &names);
    choice_describe(&choices, buffer_text(&names));
    set_error(error, "no computer player '%.40s' plays %s", name, game->name);
    choice_suggest(error, buffer_text(&names), name, "");
    set_error(error, "%s; there %s %s", error->message, names.length ? "are" : "is",
              names.length ? buffer_text(&choices) : "none");
    const catalog_entry *broken = catalog_first_refused(r->plugins);
    if (broken)
        set_error(error, "%s (cannot load %s: %s)", error->message, broken->path, broken->refusal);
    buffer_free(&names);
    buffer_free(&choices);
}

static computer *enrol(computers *r, const parlor_plugin *plugin, const char *name) {
    computer *c = mem_alloc(1, sizeof *c);
    *c = (computer){.next = r->first, .plugin = plugin};
    PRINT(c->name, "%s", name);
    c->context = (parlor_player_context){c->name, r->data_folder, r->share_folder};
    uv_mutex_init(&c->opening);
    return r->first = c;
}

static computer *find_player(computers *r, const char *name, const parlor_plugin *game,
                             parlor_error *error) {
    for (computer *c = r->first; c; c = c->next)
        if (str_equal(c->name, name) && offers(c->plugin, name, game))
            return c;
    for (size_t i = 0; i < r->plugins->count; i++)
        if (offers(catalog_usual_at(r->plugins, i), name, game))
            return enrol(r, catalog_usual_at(r->plugins, i), name);
    explain_unknown(r, name, game, error);
    return NULL;
}

static computer *find(computers *r, const char *name, const parlor_plugin *game,
                      parlor_error *error) {
    const parlor_opponent *own = opponent_named(game, name);
    if (!own)
        return find_player(r, name, game, error);
    for (computer *c = r->first; c; c = c->next)
        if (c->opponent == own)
            return c;
    computer *borrowed = own->rank ? NULL : find_player(r, own->player, game, error);
    if (!own->rank && !borrowed) {
        if (opponent_named(game, own->player))
            set_error(error, "its `player` must name a player plugin's player, not the opponent %s",
                      own->player);
        return NULL;
    }
    computer *c = enrol(r, game, own->name);
    c->opponent = own;
    c->borrowed = borrowed;
    return c;
}

computer *computers_find(computers *r, const char *name, const parlor_plugin *game,
                         parlor_error *error) {
    static pthread_mutex_t enrolling = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&enrolling);
    computer *c = find(r, name, game, error);
    pthread_mutex_unlock(&enrolling);
    return c;
}

static bool exists(computers *r, const char *name) {
    for (size_t i = 0; i < r->plugins->count; i++) {
        const parlor_plugin *plugin = catalog_usual_at(r->plugins, i);
        if (plugin && plugin->kind == PARLOR_PLAYER && choice_has(plugin->player->names, name))
            return true;
    }
    return false;
}

static const parlor_player *as_of_1_1(const computer *c) {
    return !c->opponent && c->plugin->abi_minor >= 1 ? c->plugin->player : NULL;
}

static parlor_fit fit_of(const computer *c, const setup *s, parlor_error *why) {
    const parlor_player *player = as_of_1_1(c);
    return player && player->suits ? player->suits(&c->context, s->options, s->option_count, why)
                                   : PARLOR_FIT;
}

int computer_check_suits(const computer *c, const setup *s, parlor_error *error) {
    return fit_of(c, s, error) == PARLOR_UNFIT ? PARLOR_EINVAL : 0;
}

static computer *coach_for(computers *r, const setup *s, parlor_error *error) {
    computer *usual = computers_find(r, coach_of(s->game), s->game, error);
    const parlor_player *player = usual ? as_of_1_1(usual) : NULL;
    const char *list = player && player->suits ? player->names : NULL;
    parlor_error unused;
    for (char name[32]; choice_next(&list, name, sizeof name);) {
        computer *other = computers_find(r, name, s->game, &unused);
        if (other && fit_of(other, s, &unused) == PARLOR_BEST_FIT)
            return other;
    }
    return usual;
}

computer *computers_coach(computers *r, const char *preferred, const setup *s,
                          parlor_error *error) {
    if (!preferred)
        return coach_for(r, s, error);
    char name[32];
    PRINT(name, "%s", preferred);
    text_lower(name);
    computer *found = computers_find(r, name, s->game, error);
    bool stands = found ? computer_check_suits(found, s, error) == 0 : !exists(r, name);
    return stands ? found : coach_for(r, s, error);
}

void computers_free(computers *r) {
    for (computer *c; (c = r->first);) {
        r->first = c->next;
        if (c->is_open && c->plugin->player->close)
            c->plugin->player->close(c->instance);
        uv_mutex_destroy(&c->opening);
        free(c);
    }
}

const char *computer_name(const computer *c) {
    return c->name;
}

int computer_open(computer *c, parlor_error *error) {
    if (c->opponent)
        return c->borrowed ? computer_open(c->borrowed, error) : 0;
    const parlor_player *player = c->plugin->player;
    uv_mutex_lock(&c->opening);
    if (!c->is_open)
        c->is_open = !player->open || player->open(&c->context, &c->instance, error) == 0;
    bool is_open = c->is_open;
    uv_mutex_unlock(&c->opening);
    return is_open ? 0 : PARLOR_EFAIL;
}

/* Half the bits of a mixed seed: enough to vary the play, and no way back to the spawns. */
parlor_question question_about(const match *m, const atomic_bool *cancelled) {
    return (parlor_question){.game = m->setup.game,
                             .options = m->setup.options,
                             .option_count = m->setup.option_count,
                             .state = &m->state,
                             .seed = split_mix(~m->setup.seed, m->progress.ply + 2) >> 32,
                             .effort = USUAL_EFFORT,
                             .cancelled = cancelled};
}

static int ask(const computer *c, parlor_question q, parlor_ranking *ranking,
               parlor_insight *insight) {
    if (c->opponent && c->opponent->effort)
        q.effort = (int)CLAMP((int64_t)q.effort * c->opponent->effort / USUAL_EFFORT, 1, INT_MAX);
    c = c->borrowed ? c->borrowed : c;
    const parlor_player *adviser = insight ? as_of_1_1(c) : NULL;
    int status = c->opponent                  ? c->opponent->rank(&q, ranking)
                 : adviser && adviser->advise ? adviser->advise(c->instance, &q, ranking, insight)
                                              : c->plugin->player->rank(c->instance, &q, ranking);
    return status == PARLOR_UNSURE && c->plugin->abi_minor >= 1 ? status : MIN(status, 0);
}

int computer_rank(computer *c, const parlor_question *q, parlor_ranking *ranking,
                  parlor_error *error) {
    return computer_advise(c, q, ranking, NULL, error);
}

int computer_advise(computer *c, const parlor_question *q, parlor_ranking *ranking,
                    parlor_insight *insight, parlor_error *error) {
    if (computer_open(c, error) < 0)
        return PARLOR_EFAIL;
    ranking->count = 0;
    if (insight)
        *insight = (parlor_insight){0};
    int status = ask(c, *q, ranking, insight);
    if (status == PARLOR_ECANCELED)
        return status;
    game_state trial;
    memcpy(&trial, q->state, q->game->game->state_size);
    if (status < 0 || !ranking->count || ranking->count > PARLOR_MAX_MOVES ||
        ranking->scale > PARLOR_SCALE_EXACT ||
        q->game->game->play(&trial, ranking->moves[0].move, NULL) < 0)
        return FAIL(error, "the computer player %s gave no legal move", c->name);
    return status;
}
