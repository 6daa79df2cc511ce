/* parlor [GAME], parlor continue [ID] and parlor drill [GAME] */
#include "host/tables/play.h"
#include "cli/own_bot.h"
#include "cli/startup.h"
#include "cli/subcommands/subcommands.h"
#include "host/commands/commands.h"
#include "host/kinds/local.h"
#include "host/lobby/daily.h"
#include "host/lobby/resuming.h"
#include "host/loop/visitor.h"
#include "kit/base/days.h"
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
    for (size_t i = 1; c->subcommands[i]; i++)
        choice_suggest(error, c->subcommands[i]->name, name, "parlor ");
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
static int check_coach(const cli *c, core *k, const setup *s, parlor_error *error) {
    const char *named = settings_flag(&c->settings, "player");
    if (!named && (k->visitor || !cli_switch(c, "autoplay")))
        return 0;
    computer *coach =
        named ? computers_find(&k->computers, named, s->game, error) : core_coach(k, s, error);
    if (!coach || computer_check_suits(coach, s, error) < 0)
        return PARLOR_EINVAL;
    return computer_open(coach, error);
}

/* Whether the user has said which game they want, by its name or by a flag that goes with it. */
static bool game_is_named(const cli *c, const parlor_plugin *game) {
    bool named = c->operand_count || settings_get(&c->settings, "game") ||
                 settings_flag(&c->settings, "player");
    const char *name;
    json_t *value;
    json_object_foreach (c->settings.flags, name, value)
        named |= game_option(game, name) != NULL;
    return named;
}

typedef struct habit {
    const settings *settings;
    const setup *last;
} habit;

static const char *habitual(const void *user, const char *name) {
    const habit *h = user;
    const char *chosen = settings_get(h->settings, name);
    return chosen ? chosen : setup_option(h->last, name);
}

/* Flags and config.ini still win. If the two do not go together, the plan stays as it is. */
static void plan_as_last_time(cli *c, core *k, const parlor_record *last, plan *first) {
    parlor_error unused;
    setup played = {.game = catalog_find(&c->plugins, last->game, PARLOR_GAME, &unused)};
    json_t *options = json_loads(last->options, 0, NULL);
    const char *name;
    json_t *value;
    json_object_foreach (options, name, value) {
        if (played.option_count == COUNT_OF(played.options))
            break;
        parlor_setting *option = &played.options[played.option_count++];
        PRINT(option->name, "%s", name);
        json_option_text(value, option->value, sizeof option->value);
    }
    json_decref(options);
    plan again;
    if (played.game &&
        plan_game(k, &again, played.game, habitual, &(habit){&c->settings, &played}, &unused) == 0)
        *first = again;
}

static int open_table(cli *c, core *k, const startup *l, parlor_error *error) {
    k->main = table_open(k, &local_kind, PARLOR_LOCAL_TABLE);
    int status = startup_start(k, l, error);
    if (status == 0)
        remember_name_flag(k);
    return status;
}

/* A seed that was given as well wins over `daily` in config.ini. */
static bool is_daily(const cli *c, const plan *p) {
    const parlor_game *game = p->setup.game->game;
    return cli_switch(c, "daily") && game->seats == 1 && game->spawns &&
           p->setup.seed == (uint64_t)day_of(unix_milliseconds());
}

/* With --log, the logger has looked in that file, and no other game is considered. */
static void resume_or_begin(cli *c, core *k, plan *first, bool insists) {
    parlor_record last = {0};
    if (k->main->match.setup.game) {
        play_resume(k->main);
        return;
    }
    if (is_daily(c, first) &&
        daily_prepare(k, first, k->lingers && !cli_switch(c, "new") && !first->practice))
        return;
    if (k->wanted && !settings_get(&c->settings, "log") &&
        resuming_as_expected(k, game_is_named(c, k->wanted) ? k->wanted : NULL, insists, &last))
        return;
    if (k->wanted && k->lingers)
        resuming_mention_other_name(k);
    if (*last.id)
        plan_as_last_time(c, k, &last, first);
    play_begin(k->main, first);
}

static int start(cli *c, core *k, const startup *l, const parlor_plugin *game,
                 parlor_error *error) {
    plan first;
    int status = plan_game(k, &first, game, setting, &c->settings, error);
    if (status < 0 || (status = wants_resume(c, l, &first, error)) < 0)
        return status;
    bool insists = settings_flag(&c->settings, "resume");
    k->wanted = status ? game : NULL;
    settings_set_flag(&c->settings, "resume", status ? "on" : "off");
    first.practice |= cli_switch(c, "autoplay");
    if (k->visitor && game->game->seats == 1) {
        PRINT(first.setup.players[0], "%s", own_bot_name(c));
        first.setup.bots[0] = true;
    }
    if ((status = check_coach(c, k, &first.setup, error)) < 0 ||
        (status = open_table(c, k, l, error)) < 0)
        return status;
    resume_or_begin(c, k, &first, insists);
    if (cli_switch(c, "autoplay") && !play_is_ending(k->main))
        play_set_autoplay(k->main, true);
    return 0;
}

/* A bot is the opponent in a game for two, and plays a game for one while the user looks on. */
static int seat_bot(cli *c, const parlor_plugin *game, parlor_error *error) {
    bool for_two = game->game->seats > 1;
    int count = own_bot_check(c, for_two ? "vs" : "resume|daily", error);
    if (count > 0)
        settings_set_flag(&c->settings, for_two ? "vs" : "autoplay", for_two ? BOT : "on");
    return count;
}

static int run(cli *c, parlor_error *error) {
    const parlor_plugin *game;
    startup l;
    core *k;
    int status;
    if ((status = find_game(c, &game, error)) < 0 ||
        (status = cli_take_game_flags(c, game, error)) < 0 ||
        (status = seat_bot(c, game, error)) < 0 ||
        (status = startup_choose(c, &l, STARTUP_LIVE, error)) < 0 ||
        (status = startup_open(c, &l, STARTUP_LIVE, &k, error)) < 0)
        return status;
    own_bot_bring(c, k, game);
    return startup_run(k, start(c, k, &l, game, error), error);
}

const subcommand play_subcommand = {
    .name = "",
    .operands = "[GAME]",
    .most = 1,
    .summary = "Play a game (default: " DEFAULT_GAME "), or continue the unfinished one.",
    .flags =
        "frontend|name|new|resume|seed|daily|player|autoplay|speed|no-log|no-scores|" BOT_FLAGS,
    .kinds = KIND(PARLOR_GAME) | KIND(PARLOR_SERVICE),
    .examples = "  parlor --frontend web         play in a browser\n"
                "  parlor --frontend spectator   play, and let others `parlor watch localhost`\n"
                "  echo left | parlor --seed 7   play from a script\n",
    .run = run,
};

static int run_continue(cli *c, parlor_error *error) {
    char id[PARLOR_ID + 8];
    PRINT(id, "%s", c->operand_count ? c->operands[0] : "");
    text_lower(id);
    json_object_del(c->settings.config, "log");
    startup l;
    core *k;
    int status;
    if ((status = startup_choose(c, &l, STARTUP_LIVE, error)) < 0 ||
        (status = startup_open(c, &l, STARTUP_LIVE, &k, error)) < 0)
        return status;
    if ((status = open_table(c, k, &l, error)) == 0)
        status = resuming_by_id(k, id, error);
    return startup_run(k, status, error);
}

const subcommand continue_subcommand = {
    .name = "continue",
    .operands = "[ID]",
    .most = 1,
    .summary = "Go on with an unfinished game: the newest, or any in the history.",
    .flags = "frontend|name|player|speed|no-scores",
    .kinds = KIND(PARLOR_SERVICE),
    .examples = "  parlor continue\n"
                "  parlor continue 7k2m9xq4hcw3ba\n",
    .run = run_continue,
};

/* Frontends open on the first question. Those that stay have the usual game behind it. */
static int run_drill(cli *c, parlor_error *error) {
    const parlor_plugin *game;
    startup l;
    core *k;
    int status = find_game(c, &game, error);
    if (status < 0)
        return status;
    if (!catalog_find(&c->plugins, "progress", PARLOR_SERVICE, error))
        return PARLOR_EFAIL;
    settings_set_flag(&c->settings, PARLOR_DRILL_SETTING, c->operand_count ? game->name : "");
    if ((status = startup_choose(c, &l, STARTUP_LIVE, error)) < 0 ||
        (status = startup_open(c, &l, STARTUP_LIVE, &k, error)) < 0)
        return status;
    return startup_run(k, k->lingers ? start(c, k, &l, game, error) : open_table(c, k, &l, error),
                       error);
}

const subcommand drill_subcommand = {
    .name = "drill",
    .operands = "[GAME]",
    .most = 1,
    .summary = "Practise positions from your own mistakes.",
    .purpose = FOR_IMPROVING,
    .flags = "frontend|name",
    .kinds = KIND(PARLOR_SERVICE),
    .examples = "  parlor drill\n"
                "  parlor drill 2048 --frontend plain\n",
    .run = run_drill,
};
