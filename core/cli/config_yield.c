/* Flags win, also over defaults of another name that would contradict them. */
#include "cli/config.h"
#include "kit/base/text.h"
#include "match/computers.h"
#include "match/setup.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *flag;
    const char *defaults;
} rivals[] = {
    {"log", "no-log"},        {"resume", "no-log|new|seed|daily"},
    {"new", "resume"},        {"seed", "daily|resume"},
    {"daily", "seed|resume"},
};

static const char *configured(const settings *s, const char *name) {
    return json_string_value(json_object_get(s->config, name));
}

static void drop_rivals(settings *s) {
    char name[32];
    for (size_t i = 0; i < COUNT_OF(rivals); i++)
        for (const char *list = rivals[i].defaults; choice_next(&list, name, sizeof name);)
            if (settings_flag(s, rivals[i].flag))
                json_object_del(s->config, name);
}

static void drop_logger(settings *s) {
    char *list = str_copy(configured(s, "frontend"));
    buffer others = {0};
    for (char *rest = list, *name; (name = strsep(&rest, ","));)
        if (!str_equal(name, "logger"))
            buffer_join(&others, ",", name);
    json_object_del(s->config, "frontend");
    if (others.length)
        json_put(s->config, "frontend", json_string_nocheck(buffer_text(&others)));
    buffer_free(&others);
    free(list);
}

const parlor_plugin *config_settle_game(cli *c) {
    parlor_error later; /* met again, and reported, when the game begins */
    const parlor_plugin *game = c->subcommand == c->subcommands[0] ? cli_game(c, &later) : NULL;
    if (!game)
        return NULL;
    const char *name;
    json_t *value;
    json_object_foreach (c->settings.flags, name, value) {
        const parlor_plugin *owner;
        cli_find_option(c, name, &owner);
        if (owner && owner->kind == PARLOR_GAME && !game_option(game, name))
            json_object_del(c->settings.config, "game");
    }
    if (!c->operand_count && cli_position_is_foreign(c, game, c->settings.flags, false))
        json_object_del(c->settings.config, "game");
    return cli_game(c, &later);
}

typedef struct trial {
    cli *cli;
    const parlor_plugin *game;
    bool with_flags;
    const char *without; /* a default to leave out, or NULL */
} trial;

static const char *trial_option(const void *user, const char *name) {
    const trial *t = user;
    const char *flag = t->with_flags ? settings_flag(&t->cli->settings, name) : NULL;
    return flag || str_equal(name, t->without) ? flag : configured(&t->cli->settings, name);
}

static bool sets_up(const trial *t, parlor_error *error) {
    setup chosen = {0};
    game_state state;
    if (setup_choose(&chosen, t->game, trial_option, t, &state, error) < 0)
        return false;
    computers players = {.plugins = &t->cli->plugins};
    bool seated = true;
    for (int seat = 0; seated && seat < t->game->game->seats; seat++) {
        const char *opponent = setup_computer(&chosen, seat);
        seated = !opponent || computers_find(&players, opponent, t->game, error);
    }
    computers_free(&players);
    return seated;
}

static bool is_position(const parlor_plugin *game, const char *name) {
    const parlor_option *option = game_option(game, name);
    return option && (option->flags & PARLOR_OPTION_POSITION);
}

/* The default without which the game sets up, a position before any other; or NULL. */
static const char *find_culprit(trial t) {
    const char *culprit = NULL;
    parlor_error unused;
    json_t *value;
    json_object_foreach (t.cli->settings.config, t.without, value) {
        if ((!culprit || is_position(t.game, t.without)) && sets_up(&t, &unused))
            culprit = t.without;
    }
    return culprit;
}

static int blame(const config *f, const char *name, parlor_error *error) {
    return INVALID(error, "%s:%d: %s", f->path, (int)json_number_at(f->lines, name),
                   error->message);
}

static int settle_options(config *f, const parlor_plugin *game, parlor_error *error) {
    trial both = {f->cli, game, true, NULL}, alone = {f->cli, game, false, NULL};
    if (sets_up(&both, error))
        return 0;
    const char *culprit = find_culprit(both);
    if (!sets_up(&alone, error)) {
        culprit = find_culprit(alone);
        return culprit ? blame(f, culprit, error)
                       : INVALID(error, "%s: %s", f->path, error->message);
    }
    if (culprit)
        json_object_del(f->cli->settings.config, culprit);
    return 0;
}

static int read_positions(config *f, const parlor_plugin *game, parlor_error *error) {
    settings *s = &f->cli->settings;
    for (const parlor_option *o = game->options; o && o->name; o++) {
        if (!(o->flags & PARLOR_OPTION_POSITION))
            continue;
        bool in_own_section = json_object_get(json_object_get(f->scopes, game->name), o->name);
        bool is_favourite = str_equal(configured(s, "game"), game->name);
        if (settings_flag(s, "resume") || settings_flag(s, o->name) ||
            (!in_own_section && cli_position_is_foreign(f->cli, game, s->config, !is_favourite)))
            json_object_del(s->config, o->name);
        if (cli_read_position(s->flags, o->name, error) < 0)
            return INVALID(error, "--%s: %s", o->name, error->message);
        if (cli_read_position(s->config, o->name, error) < 0)
            return blame(f, o->name, error);
    }
    return 0;
}

int config_yield_to_flags(config *f, const parlor_plugin *game, parlor_error *error) {
    settings *s = &f->cli->settings;
    drop_rivals(s);
    if (settings_flag(s, "no-log") && configured(s, "frontend"))
        drop_logger(s);
    if (f->cli->operand_count)
        json_object_del(s->config, "last");
    if (!game)
        return 0;
    return read_positions(f, game, error) < 0 ? PARLOR_EINVAL : settle_options(f, game, error);
}
