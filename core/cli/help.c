/* --help, built from the subcommands and from the plugins' own options. The first page fits one
 * screen. Each subcommand, game and frontend has a page of its own, and so has each topic. */
#include "cli/cli.h"
#include "kit/base/text.h"
#include "loader/loader.h"
#include "match/setup.h"

#include <stdlib.h>
#include <string.h>

enum { INDENT = 26, WIDTH = 80 };

void subcommand_usage(const subcommand *sub, char *text, size_t size) {
    print_into(text, size, "parlor %s%s[OPTION]...%s%s", sub->name, *sub->name ? " " : "",
               *sub->operands ? " " : "", sub->operands);
}

void option_explain(const parlor_option *option, char *text, size_t size) {
    if (option->fallback)
        print_into(text, size, "%s (default: %s)", option->help, option->fallback);
    else
        print_into(text, size, "%s", option->help);
}

static void add_row(buffer *out, const char *left, const char *right) {
    buffer_print(out, "  %-*s", INDENT - 3, left);
    if (strlen(left) > INDENT - 3)
        buffer_print(out, "\n%*s", INDENT - 1, "");
    for (size_t column = INDENT - 1; *right; right += strspn(right, " ")) {
        size_t length = strcspn(right, " ");
        if (column + 1 + length > WIDTH && column >= INDENT) {
            buffer_print(out, "\n%*s", INDENT - 1, "");
            column = INDENT - 1;
        }
        buffer_print(out, " %.*s", (int)length, right);
        column += 1 + length;
        right += length;
    }
    buffer_add(out, "\n");
}

static void add_option(buffer *out, const parlor_option *option) {
    char left[128];
    char right[512];
    const char *value = option->choices ? option->choices : option->argument;
    PRINT(left, "%s--%s%s%s", str_equal(option->name, "help") ? "-h, " : "", option->name,
          value ? " " : "", value ? value : "");
    option_explain(option, right, sizeof right);
    add_row(out, left, right);
}

static void add_options(buffer *out, const parlor_option *options) {
    for (; options && options->name; options++)
        add_option(out, options);
}

static void add_named(cli *c, buffer *out, const char *names) {
    for (char name[32]; choice_next(&names, name, sizeof name);) {
        const parlor_plugin *owner;
        const parlor_option *option = cli_find_option(c, name, &owner);
        if (option)
            add_option(out, option);
    }
}

static void add_verbs(buffer *out, const subcommand_verb *verb) {
    for (buffer_add(out, "\nVerbs:\n"); verb->name; verb++) {
        char left[64];
        PRINT(left, "%s %s", verb->name, verb->operand);
        add_row(out, left, verb->help);
    }
}

/* Which computers play, and which is the usual one, differs from game to game. */
static void add_seating(cli *c, buffer *out, const parlor_plugin *game) {
    computers players = cli_computers(c);
    buffer names = {0}, help = {0};
    buffer_add(&names, "human");
    computers_names(&players, game, &names);
    buffer_add(&help, "the opponent: ");
    choice_describe(&help, buffer_text(&names));
    parlor_option opponent = seating_options[0];
    opponent.help = buffer_text(&help);
    opponent.fallback = setup_default_opponent(game);
    add_option(out, &opponent);
    add_options(out, seating_options + 1);
    buffer_free(&names);
    buffer_free(&help);
    computers_free(&players);
}

static void add_described(buffer *out, const parlor_command *command) {
    for (const char *heading = "\nIts commands:\n"; command && command->name; command++) {
        if (command->flags & PARLOR_COMMAND_FILTER)
            continue;
        char left[128];
        PRINT(left, "%s%s%s", command->name, *command->arguments ? " " : "", command->arguments);
        buffer_add(out, heading);
        heading = "";
        add_row(out, left, command->help);
    }
}

static void add_plugin(cli *c, buffer *out, const parlor_plugin *plugin) {
    buffer_print(out, "%sThe %s %s: %s\n", out->length ? "\n" : "", plugin->name,
                 plugin_kind_name(plugin), plugin->summary);
    add_options(out, plugin->options);
    if (plugin->kind == PARLOR_GAME && plugin->game->seats > 1)
        add_seating(c, out, plugin);
}

static bool has_options(const parlor_plugin *plugin) {
    return plugin && (plugin->options || plugin->kind == PARLOR_GAME);
}

/* Appends, as "a|b", the plugins of these kinds that bring options. */
static void name_plugins(cli *c, unsigned kinds, buffer *names) {
    for (size_t i = 0; i < c->plugins.count; i++) {
        const parlor_plugin *plugin = catalog_at(&c->plugins, i);
        if (has_options(plugin) && (kinds & KIND(plugin->kind)))
            buffer_join(names, "|", plugin->name);
    }
}

static void add_list(buffer *out, const char *left, const char *list) {
    buffer words = {0};
    for (char name[64]; choice_next(&list, name, sizeof name);)
        buffer_join(&words, ", ", name);
    add_row(out, left, buffer_text(&words));
    buffer_free(&words);
}

static bool came_with_parlor(const catalog *plugins, size_t index) {
    size_t length = strlen(plugins->home);
    const char *path = plugins->entries[index].path;
    return strncmp(path, plugins->home, length) == 0 && path[length] == '/';
}

/* Nothing else tells of a plugin that the user has added, or has named beside --help. */
static void add_users_plugins(cli *c, buffer *out) {
    const char *named = settings_flag(&c->settings, "frontend");
    char *listed = str_format(",%s,", named ? named : "");
    for (size_t i = 0; i < c->plugins.count; i++) {
        const parlor_plugin *plugin = catalog_at(&c->plugins, i);
        if (!has_options(plugin) || !(c->subcommand->kinds & KIND(plugin->kind)))
            continue;
        char item[80];
        PRINT(item, ",%s,", plugin->name);
        if (!came_with_parlor(&c->plugins, i) || strcasestr(listed, item))
            add_plugin(c, out, plugin);
    }
    free(listed);
}

static void add_servers(cli *c, buffer *out) {
    for (size_t i = 0; i < c->plugins.count; i++) {
        const parlor_plugin *plugin = catalog_at(&c->plugins, i);
        if (has_options(plugin) && plugin->kind == PARLOR_SERVICE &&
            !(plugin->service->flags & PARLOR_SERVICE_CONSOLE))
            add_plugin(c, out, plugin);
    }
}

static void add_usage(buffer *out, const subcommand *sub) {
    char usage[128];
    subcommand_usage(sub, usage, sizeof usage);
    buffer_print(out, "%sUsage: %s\n", out->length ? "\n" : "", usage);
}

static void add_own_options(cli *c, buffer *out, const subcommand *sub) {
    add_usage(out, sub);
    buffer_print(out, "%s\n", sub->summary);
    if (sub->verbs)
        add_verbs(out, sub->verbs);
    buffer_add(out, "\nOptions:\n");
    add_named(c, out, sub->flags);
    add_options(out, sub->options);
    add_named(c, out, "help|version");
}

/* `game` may be NULL. */
static void add_subcommand(cli *c, buffer *out, const parlor_plugin *game) {
    const subcommand *sub = c->subcommand;
    add_own_options(c, out, sub);
    if (game)
        add_plugin(c, out, game);
    if (sub->is_server)
        add_servers(c, out);
    else if (!game)
        add_users_plugins(c, out);
    buffer_print(out, "\nExamples:\n%s", sub->examples);
    if (!sub->kinds || sub->is_server)
        return;
    buffer names = {0};
    name_plugins(c, sub->kinds, &names);
    buffer_add(out, "\nIt also takes the options of these plugins:\n");
    add_list(out, "parlor help PLUGIN", buffer_text(&names));
    buffer_free(&names);
}

/* Subcommands for one purpose stand together in their list. */
static void add_purposes(const cli *c, buffer *out) {
    buffer names = {0};
    for (const subcommand *const *sub = c->subcommands + 1; *sub; sub++) {
        buffer_join(&names, "|", sub[0]->name);
        if (sub[1] && sub[1]->purpose == sub[0]->purpose)
            continue;
        static const char *const purposes[] = {[FOR_OWN_GAMES] = "your games",
                                               [FOR_IMPROVING] = "getting better",
                                               [FOR_COMPANY] = "with other people",
                                               [FOR_AUTHORS] = "bots and plugins"};
        add_list(out, purposes[sub[0]->purpose], buffer_text(&names));
        buffer_clear(&names);
    }
    buffer_free(&names);
}

static void add_first_page(cli *c, buffer *out) {
    buffer games = {0};
    catalog_names(&c->plugins, "game", &games);
    add_usage(out, c->subcommand);
    buffer_add(out, "   or: parlor COMMAND [OPTION]...\nPlay ");
    choice_describe(out, games.length ? buffer_text(&games) : "a game");
    buffer_free(&games);
    buffer_add(out, ", or continue the unfinished game.\n\n");
    add_named(c, out, "frontend|name|new|daily|seed");
    buffer_add(out, "\nCommands:\n");
    add_purposes(c, out);
    add_users_plugins(c, out);
    buffer_print(out, "\nExamples:\n%s", c->subcommand->examples);
    buffer_add(out,
               "\nFor more: parlor help COMMAND, GAME, FRONTEND, play, bots, commands or all\n");
}

static void add_commands(const cli *c, buffer *out) {
    for (size_t i = 1; c->subcommands[i]; i++)
        add_row(out, c->subcommands[i]->name, c->subcommands[i]->summary);
}

static void add_bots(cli *c, buffer *out) {
    buffer_add(out, "A bot is a program that reads events and writes moves, one on each line.\n"
                    "These options serve when playing, and for parlor join and parlor arena:\n");
    add_named(c, out, BOT_FLAGS);
    buffer_add(out, "\nTo measure a bot over many games, see parlor help arena\n");
}

static void add_everything(cli *c, buffer *out) {
    for (size_t i = 0; c->subcommands[i]; i++)
        add_own_options(c, out, c->subcommands[i]);
    for (size_t i = 0; i < c->plugins.count; i++)
        if (has_options(catalog_at(&c->plugins, i)))
            add_plugin(c, out, catalog_at(&c->plugins, i));
}

static int refuse_topic(cli *c, const char *topic, parlor_error *error) {
    buffer names = {0};
    buffer_add(&names, HELP_TOPICS);
    name_plugins(c, KIND(PARLOR_GAME) | KIND(PARLOR_SERVICE), &names);
    for (size_t i = 1; c->subcommands[i]; i++)
        buffer_join(&names, "|", c->subcommands[i]->name);
    set_error(error, "there is no help on '%s'", topic);
    choice_suggest(error, buffer_text(&names), topic, "");
    buffer_free(&names);
    return INVALID(error, "%s; see parlor --help", error->message);
}

static int add_topic(cli *c, buffer *out, parlor_error *error) {
    char topic[64];
    cli_game_name(c, topic, sizeof topic);
    if (catalog_knows(&c->plugins, topic)) {
        const parlor_plugin *plugin = catalog_find(&c->plugins, topic, PARLOR_ANY_KIND, error);
        if (!plugin)
            return PARLOR_EFAIL;
        if (plugin->kind == PARLOR_GAME)
            add_subcommand(c, out, plugin);
        else
            add_plugin(c, out, plugin);
        if (plugin->kind == PARLOR_SERVICE)
            add_described(out, plugin_commands(plugin));
    } else if (str_equal(topic, "play")) {
        add_subcommand(c, out, NULL);
    } else if (choice_has("bots|bot", topic)) {
        add_bots(c, out);
    } else if (str_equal(topic, "commands")) {
        add_commands(c, out);
    } else if (str_equal(topic, "all")) {
        add_everything(c, out);
    } else {
        return refuse_topic(c, topic, error);
    }
    return 0;
}

/* The game among the operands of a subcommand that plays one; or NULL. */
static const parlor_plugin *game_operand(cli *c) {
    parlor_error unused;
    return c->operand_count && (c->subcommand->kinds & KIND(PARLOR_GAME))
               ? catalog_find(&c->plugins, c->operands[c->operand_count - 1], PARLOR_GAME, &unused)
               : NULL;
}

int cli_help(cli *c, parlor_error *error) {
    buffer out = {0};
    int status = 0;
    if (c->subcommand != c->subcommands[0])
        add_subcommand(c, &out, game_operand(c));
    else if (c->operand_count)
        status = add_topic(c, &out, error);
    else
        add_first_page(c, &out);
    return status < 0 ? status : cli_print(&out, error);
}
