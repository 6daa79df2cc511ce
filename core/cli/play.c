/* parlor [GAME] */
#include "host/play.h"
#include "cli/startup.h"

#include "kit/base/text.h"

#include <string.h>

static int find_game(cli *c, const parlor_plugin **game, parlor_error *error) {
    char name[64];
    cli_game_name(c, name, sizeof name);
    bool expected = !c->operand_count || str_equal(name, DEFAULT_GAME);
    *game = catalog_find(&c->plugins, name, expected ? PARLOR_ANY_KIND : PARLOR_GAME, error);
    if (*game && (*game)->kind == PARLOR_GAME)
        return 0;
    if (*game)
        return FAIL(error, "%s.so is not a game", name);
    if (expected || strncmp(error->message, "unknown", 7) != 0)
        return PARLOR_EFAIL;
    for (size_t i = 1; subcommands[i]; i++)
        choice_suggest(error, subcommands[i]->name, name, "parlor ");
    return PARLOR_EINVAL;
}

/* Returns whether to look for an unfinished game, or PARLOR_EINVAL. */
static int wants_resume(const cli *c, const startup *l, const plan *p, parlor_error *error) {
    bool fresh =
        cli_switch(c, "new") || p->setup.seed_known || p->practice || cli_switch(c, "autoplay");
    if (!settings_flag(&c->settings, "resume"))
        return !fresh && (cli_switch(c, "resume") || (l->flags & PARLOR_SERVICE_RESUMES));
    if (settings_flag(&c->settings, "new") || settings_flag(&c->settings, "seed") || p->practice)
        return INVALID(error, "--resume contradicts --new, --seed, --daily and a custom board");
    if (cli_switch(c, "no-log"))
        return INVALID(error, "--resume needs the log, which --no-log turns off");
    return true;
}

static const char *setting(const void *s, const char *name) {
    return settings_get(s, name);
}

/* A player that was asked for is loaded now, so that missing weights are told before the game. */
static int check_coach(const cli *c, core *k, const parlor_plugin *game, parlor_error *error) {
    const char *named = settings_flag(&c->settings, "player");
    if (!named && !cli_switch(c, "autoplay"))
        return 0;
    computer *coach =
        named ? computers_find(&k->computers, named, game, error) : core_coach(k, game, error);
    return coach ? computer_open(coach, error) : PARLOR_EINVAL;
}

static int start(cli *c, core *k, const startup *l, const parlor_plugin *game,
                 parlor_error *error) {
    plan first;
    int status = plan_game(k, &first, game, setting, &c->settings, error);
    if (status < 0 || (status = wants_resume(c, l, &first, error)) < 0)
        return status;
    k->wanted = status ? game : NULL;
    settings_set_flag(&c->settings, "resume", status ? "on" : "off");
    if ((status = check_coach(c, k, game, error)) < 0)
        return status;
    first.practice |= cli_switch(c, "autoplay");
    k->main = table_open(k, "main");
    if ((status = startup_start(k, l, error)) < 0)
        return status;
    if (settings_flag(&c->settings, "name"))
        core_remember_name(k);
    if (k->main->match.setup.game)
        play_resume(k->main);
    else
        play_begin(k->main, &first);
    if (cli_switch(c, "autoplay"))
        play_set_autoplay(k->main, true);
    return 0;
}

static int run(cli *c, parlor_error *error) {
    const parlor_plugin *game;
    startup l;
    core *k;
    int status;
    if ((status = find_game(c, &game, error)) < 0 ||
        (status = cli_take_game_flags(c, game, error)) < 0 ||
        (status = startup_choose(c, &l, STARTUP_LIVE, error)) < 0 ||
        (status = startup_open(c, &l, STARTUP_LIVE, &k, error)) < 0)
        return status;
    return startup_run(k, start(c, k, &l, game, error), error);
}

const subcommand play_subcommand = {
    .name = "",
    .operands = "[GAME]",
    .most = 1,
    .summary = "Play a game (default: " DEFAULT_GAME "), or continue the unfinished one.",
    .flags = "frontend|name|new|resume|seed|daily|player|autoplay|speed|no-log|no-scores",
    .kinds = KIND(PARLOR_GAME) | KIND(PARLOR_SERVICE),
    .examples = "  parlor                        play in the terminal\n"
                "  parlor --daily                play the same game as everyone else today\n"
                "  parlor --frontend spectator   play, and let others `parlor watch localhost`\n"
                "  echo left | parlor --seed 7   play from a script\n",
    .run = run,
};
