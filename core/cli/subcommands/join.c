/* parlor join HOST[:PORT] GAME|TABLE */
#include "cli/startup.h"
#include "cli/subcommands/subcommands.h"
#include "kit/base/text.h"
#include "kit/present/board.h"
#include "kit/present/position.h"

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
    buffer rows = {0};
    position_add_rows(&rows, game->game->flags, &view, "/");
    json_t *alone = json_pack("{ss}", name, buffer_text(&rows));
    char code[PARLOR_CODE];
    parlor_standing standing = game->game->standing(state);
    setup again;
    game_state read_back;
    parlor_error unused;
    bool needs_code = setup_choose(&again, game, object_option, alone, &read_back, &unused) < 0 &&
                      position_code(game, &view, &standing, code);
    for (const parlor_option *option = game->options; option->name; option++)
        if (position_decides(game, option))
            buffer_print(command, " %s=%s", option->name, setup_option(trial, option->name));
    buffer_print(command, " %s=%s", name, needs_code ? code : buffer_text(&rows));
    json_decref(alone);
    buffer_free(&rows);
}

static int add_opening(cli *c, const parlor_plugin *game, buffer *command, parlor_error *error) {
    setup trial;
    game_state state;
    if (cli_take_game_flags(c, game, error) < 0 ||
        setup_choose(&trial, game, chosen, &c->settings, &state, error) < 0)
        return PARLOR_EINVAL;
    buffer_print(command, " new %s", game->name);
    const parlor_option *placing = position_option(game);
    bool rewritten = position_has_pieces(game) && chosen(&c->settings, placing->name);
    for (const parlor_option *option = game->options; option && option->name; option++)
        if (!rewritten || (option != placing && !position_decides(game, option)))
            add_option(command, c, option->name);
    if (rewritten)
        add_position(command, &trial, &state);
    for (size_t i = 0; game->game->seats > 1 && seating_options[i].name; i++)
        add_option(command, c, seating_options[i].name);
    add_option(command, c, "seed");
    return 0;
}

static int run(cli *c, parlor_error *error) {
    char name[64];
    PRINT(name, "%s", c->operands[1]);
    text_lower(name);
    const parlor_plugin *game = catalog_knows(&c->plugins, name)
                                    ? catalog_find(&c->plugins, name, PARLOR_GAME, error)
                                    : NULL;
    buffer argument = {0};
    buffer_add(&argument, c->operands[0]);
    int status = game ? add_opening(c, game, &argument, error) : 0;
    if (!game)
        buffer_print(&argument, " join %s", c->operands[1]);
    if (status == 0)
        status = startup_show(c, "remote", buffer_text(&argument), -1, error);
    buffer_free(&argument);
    return status;
}

const subcommand join_subcommand = {
    .name = "join",
    .operands = "HOST[:PORT] GAME|TABLE",
    .fewest = 2,
    .most = 2,
    .summary = "Open a table on a host, or take a free seat there.",
    .flags = "frontend|name|new|seed|daily|no-log|no-scores",
    .kinds = KIND(PARLOR_GAME) | KIND(PARLOR_SERVICE),
    .examples = "  parlor join example.org 2048 --size 5   play for the host's leaderboard\n"
                "  parlor join example.org KQPX            take the seat that a friend offers\n",
    .run = run,
};
