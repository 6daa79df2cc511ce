/* parlor join HOST[:PORT] [GAME|TABLE|RACE] */
#include "cli/own_bot.h"
#include "cli/subcommands/far_host.h"
#include "cli/subcommands/subcommands.h"
#include "kit/base/secrets.h"
#include "kit/base/text.h"
#include "kit/present/board.h"
#include "kit/rules/position.h"

#include <string.h>

static const parlor_option options[] = {
    {"register", NULL, NULL, NULL, "claim your --name as an account on the host", 0},
    {"login", "CODE", NULL, NULL, "add this computer to an account, with a code from `link`", 0},
    {"clock", "M+S", NULL, NULL, "play with M minutes each, plus S seconds a move", 0},
    {"days", "N", NULL, NULL, "play a slow game, with N days for each move", 0},
    {"rated", NULL, NULL, NULL, "play for both accounts' ratings", 0},
    {"private", NULL, NULL, NULL, "keep the table or the race off the host's list", 0},
    {"pair", NULL, NULL, NULL, "let the host find an opponent who wants the same game", 0},
    {"race", NULL, NULL, NULL, "open a race, in which everyone gets the same tiles", 0},
    {"goal", "TILE", NULL, NULL, "the tile that wins the race", 0},
    {"minutes", "N", NULL, NULL, "how long the race lasts", 0},
    {0},
};

/* The flags that follow a game's options, and those that say how to find it. */
#define TERMS "clock|days|rated|private|goal|minutes"
#define WAYS "pair|race"

static const char *flag(const cli *c, const char *name) {
    return settings_flag(&c->settings, name);
}

/* Copies the name of the first of "a|b" that was given. */
static bool find_flag(const cli *c, const char *names, char name[32]) {
    while (choice_next(&names, name, 32))
        if (flag(c, name))
            return true;
    return false;
}

static int check_flags(const cli *c, parlor_error *error) {
    static const char *const rivals[][2] = {
        {"register", "login"},
        {"clock", "days"},
        {"pair", "race|private|vs|side|seed|daily|board"},
        {"race", "clock|days|rated|seed|daily|board"},
    };
    char name[32];
    for (size_t i = 0; i < COUNT_OF(rivals); i++)
        if (flag(c, rivals[i][0]) && find_flag(c, rivals[i][1], name))
            return INVALID(error, "--%s and --%s contradict each other; give one", rivals[i][0],
                           name);
    if (!flag(c, "race") && find_flag(c, "goal|minutes", name))
        return INVALID(error, "--%s is for a race; add --race", name);
    for (const parlor_option *option = options; option->name; option++) {
        const char *value = flag(c, option->name);
        if (value &&
            (!*value || strpbrk(value, str_equal(option->name, "login") ? "\r\n" : " \t\r\n")))
            return INVALID(error, "--%s takes one word: --%s %s", option->name, option->name,
                           option->argument);
    }
    return 0;
}

/* Two people is what joining is for, so here the default opponent is one. */
static const char *chosen(const void *user, const char *name) {
    const char *value =
        str_equal(name, "vs") ? settings_flag(user, name) : settings_get(user, name);
    return !value && str_equal(name, "vs") ? "human" : value;
}

static void add_option(buffer *command, const cli *c, const char *name) {
    const char *value = chosen(&c->settings, name);
    if (!value)
        return;
    buffer_print(command, " %s=", name);
    for (; *value; value++)
        buffer_append(command, *value == '\n' ? "/" : value, 1);
}

/* A host may be older and read fewer forms, so it gets plain rows and all that follows from them.
 * The code serves where the game would not read those rows back. */
static void add_position(buffer *command, const setup *trial, const game_state *state) {
    const parlor_plugin *game = trial->game;
    const char *name = position_option(game)->name;
    parlor_view view;
    view_of(game->game, state, &view);
    char extra[PARLOR_EXTRA];
    position_write_extra(game, state, extra);
    buffer rows = {0};
    position_add_rows(&rows, game->game->flags, &view, extra, "/");
    json_t *alone = json_pack("{ss}", name, buffer_text(&rows));
    char code[PARLOR_CODE];
    parlor_standing standing = game->game->standing(state);
    setup again;
    game_state read_back;
    parlor_error unused;
    bool needs_code = setup_choose(&again, game, object_option, alone, &read_back, &unused) < 0 &&
                      position_code(game, &view, &standing, extra, code);
    for (const parlor_option *option = game->options; option->name; option++)
        if (position_decides(game, option))
            buffer_print(command, " %s=%s", option->name, setup_option(trial, option->name));
    buffer_print(command, " %s=%s", name, needs_code ? code : buffer_text(&rows));
    json_decref(alone);
    buffer_free(&rows);
}

/* The host's daily game takes no option, so with one it stays a game on today's seed. */
static bool wants_hosts_daily(const cli *c, const parlor_plugin *game) {
    char name[32];
    if (!cli_switch(c, "daily") || game->game->seats > 1 ||
        find_flag(c, "seed|" TERMS "|" WAYS, name))
        return false;
    for (const parlor_option *option = game->options; option && option->name; option++)
        if (flag(c, option->name))
            return false;
    return true;
}

static int add_opening(cli *c, const parlor_plugin *game, buffer *command, parlor_error *error) {
    setup trial;
    game_state state;
    char name[32];
    if (cli_take_game_flags(c, game, error) < 0 ||
        setup_choose(&trial, game, chosen, &c->settings, &state, error) < 0)
        return PARLOR_EINVAL;
    bool opens_table = !find_flag(c, WAYS, name);
    buffer_print(command, "%s %s", opens_table ? "new" : name, game->name);
    const parlor_option *placing = position_option(game);
    bool rewritten = position_has_pieces(game) && chosen(&c->settings, placing->name);
    for (const parlor_option *option = game->options; option && option->name; option++)
        if (!rewritten || (option != placing && !position_decides(game, option)))
            add_option(command, c, option->name);
    if (rewritten)
        add_position(command, &trial, &state);
    for (size_t i = 0; opens_table && game->game->seats > 1 && seating_options[i].name; i++)
        add_option(command, c, seating_options[i].name);
    if (opens_table)
        add_option(command, c, "seed");
    for (const char *terms = TERMS; choice_next(&terms, name, sizeof name);)
        if (flag(c, name))
            buffer_print(command, " %s=%s", name, flag(c, name));
    return 0;
}

/* The game that is to be opened, or NULL for a table's code or the lobby. */
static const parlor_plugin *game_to_open(cli *c, parlor_error *error) {
    char name[64];
    bool is_implied = flag(c, "daily") || flag(c, "race");
    PRINT(name, "%s", c->operand_count > 1 ? c->operands[1] : is_implied ? DEFAULT_GAME : "");
    text_lower(name);
    return catalog_knows(&c->plugins, name) ? catalog_find(&c->plugins, name, PARLOR_GAME, error)
                                            : NULL;
}

static int run(cli *c, parlor_error *error) {
    int bots = own_bot_check(c, "register|login|rated|days|daily", error);
    if (bots < 0 || check_flags(c, error) < 0)
        return PARLOR_EINVAL;
    const parlor_plugin *game = game_to_open(c, error);
    char name[32];
    bool lacks_game = !game && find_flag(c, TERMS "|" WAYS, name);
    if (lacks_game && c->operand_count > 1 && !secret_may_be_code(c->operands[1]))
        return INVALID(
            error, "--%s needs a game to open, and no plugin for a game '%.40s' is installed here",
            name, c->operands[1]);
    if (lacks_game)
        return INVALID(error, "--%s needs a game to open: parlor join HOST GAME --%s", name, name);
    if (bots && !game && c->operand_count < 2 && !strstr(c->operands[0], "://"))
        return INVALID(error, "a bot needs a game or a table: parlor join HOST GAME --bot COMMAND");
    if (bots && (flag(c, "as") || !flag(c, "name")))
        settings_set_flag(&c->settings, "name", own_bot_name(c));
    buffer opening = {0}, wishes = {0};
    buffer_add(&wishes, flag(c, "register") ? "\njoin\nregister" : "\njoin");
    buffer_add(&wishes, bots ? "\nbot" : "");
    if (flag(c, "login"))
        buffer_print(&wishes, "\nlogin %s", flag(c, "login"));
    if (game && wants_hosts_daily(c, game))
        buffer_print(&wishes, "\ndaily new %s daily=on", game->name);
    int status = game ? add_opening(c, game, &opening, error) : 0;
    if (!game && c->operand_count > 1)
        buffer_print(&opening, "join %s", c->operands[1]);
    if (bots && game && cli_switch(c, "keep") && !flag(c, "race")) {
        buffer_add(&wishes, "\nstays");
        settings_set_flag(&c->settings, REOPENING_SETTING, buffer_text(&opening));
    }
    if (status == 0)
        status = far_host_show(c, buffer_text(&opening), buffer_text(&wishes), error);
    buffer_free(&opening);
    buffer_free(&wishes);
    return status;
}

const subcommand join_subcommand = {
    .name = "join",
    .operands = "HOST[:PORT] [GAME|TABLE|RACE]",
    .fewest = 1,
    .most = 2,
    .summary = "Play on a host: open a table, take a free seat, or enter a race.",
    .purpose = FOR_COMPANY,
    .flags = "frontend|name|new|seed|daily|no-log|no-scores|" BOT_FLAGS,
    .kinds = KIND(PARLOR_GAME) | KIND(PARLOR_SERVICE),
    .options = options,
    .examples = "  parlor join example.org 2048 --size 5   play for the host's leaderboard\n"
                "  parlor join example.org KQPX            take the seat that a friend offers\n"
                "  parlor join https://example.org --register --name Ada\n"
                "  parlor join https://example.org GAME --pair --clock 3+2 --rated\n",
    .run = run,
};
