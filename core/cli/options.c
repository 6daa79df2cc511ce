/* Reads the command line. Plugins bring their own flags, so getopt's fixed table will not do. */
#include "cli/cli.h"
#include "kit/base/text.h"
#include "match/setup.h"

#include <string.h>

const parlor_option cli_options[] = {
    {"frontend", "NAME", NULL, NULL, "tty, web, plain, spectator, a list, or a plugin's path", 0},
    {"name", "NAME", NULL, NULL, "the player (default: the last one, else your login)", 0},
    {"new", NULL, NULL, NULL, "start a new game even if one is unfinished", 0},
    {"resume", NULL, NULL, NULL, "continue the unfinished game, as frontends for people do", 0},
    {"seed", "N", NULL, NULL, "fix the chance in every game with a 64-bit number", 0},
    {"daily", NULL, NULL, NULL, "play today's game, which is the same for everyone", 0},
    {"player", "NAME", NULL, NULL, "the computer player to use (default: the game's own choice)",
     0},
    {"autoplay", NULL, NULL, NULL, "let the computer play, as practice; see --speed", 0},
    {"bot", "COMMAND", NULL, NULL, "a program that plays over the line protocol", 0},
    {"as", "NAME", NULL, NULL, "the name of the --bot or --player before it", 0},
    {"timeout", "SECONDS", NULL, "5", "what a bot may take for a move", 0},
    {"startup", "SECONDS", NULL, "10", "what a bot may also take to start, and to finish", 0},
    {"keep", NULL, NULL, NULL, "keep a bot's process from one game to the next", 0},
    {"effort", "PERCENT", NULL, NULL, "how hard a computer player thinks (default: 100)", 0},
    {"threads", "N", NULL, NULL, "how many threads to use (default: one for each core)", 0},
    {"no-log", NULL, NULL, NULL, "keep no log", 0},
    {"no-scores", NULL, NULL, NULL, "keep no scores, and do not remember the name", 0},
    {"database", "URL", NULL, NULL, "the PostgreSQL database that the hosts of a site share", 0},
    {"last", NULL, NULL, NULL, "take the newest log instead of a FILE", 0},
    {"speed", "FACTOR", NULL, NULL, "the pace: 2 is twice as fast, max does not wait", 0},
    {"json", NULL, NULL, NULL, "print JSON", 0},
    {"help", NULL, NULL, NULL, "show this help", 0},
    {"version", NULL, NULL, NULL, "show the version", 0},
    {0},
};

bool cli_switch(const cli *c, const char *name) {
    return str_equal(settings_get(&c->settings, name), "on");
}

/* A plugin for 1.0 was free to take any other name, so it keeps that option. */
static const parlor_plugin *earlier_owner(cli *c, const char *name) {
    static const char flags_of_1_0[] =
        "afresh|autoplay|bot|check|daily|frontend|games|help|json|last|max-moves|minutes|name|new|"
        "no-log|no-scores|output|player|resume|seed|side|speed|threads|timeout|version|vs";
    if (choice_has(flags_of_1_0, name))
        return NULL;
    for (size_t i = 0; i < c->plugins.count; i++) {
        const parlor_plugin *plugin = catalog_usual_at(&c->plugins, i);
        if (plugin && plugin->abi_minor < 1 && option_find(plugin->options, name))
            return plugin;
    }
    return NULL;
}

const parlor_option *cli_find_option(cli *c, const char *name, const parlor_plugin **owner) {
    const parlor_option *option = option_find(cli_options, name);
    if (!option)
        option = option_find(c->subcommand->options, name);
    for (size_t i = 0; !option && c->subcommands[i]; i++)
        option = option_find(c->subcommands[i]->options, name);
    if (!option)
        option = option_find(seating_options, name);
    if ((*owner = option ? earlier_owner(c, name) : NULL))
        return option_find((*owner)->options, name);
    for (size_t i = 0, count = c->plugins.count; !option && i < 2 * count; i++) {
        *owner = i < count ? catalog_usual_at(&c->plugins, i) : catalog_at(&c->plugins, i - count);
        option = *owner ? option_find((*owner)->options, name) : NULL;
    }
    return option;
}

static void add_names(buffer *names, const parlor_option *options) {
    for (; options && options->name; options++)
        buffer_join(names, "|", options->name);
}

void cli_option_names(cli *c, buffer *names) {
    add_names(names, cli_options);
    add_names(names, seating_options);
    for (size_t i = 0; c->subcommands[i]; i++)
        add_names(names, c->subcommands[i]->options);
    for (size_t i = 0; i < c->plugins.count; i++) {
        const parlor_plugin *plugin = catalog_at(&c->plugins, i);
        if (plugin)
            add_names(names, plugin->options);
    }
}

void cli_applicable_options(cli *c, buffer *names) {
    buffer all = {0};
    cli_option_names(c, &all);
    const char *list = buffer_text(&all);
    for (char name[64]; choice_next(&list, name, sizeof name);)
        if (!choice_has(buffer_text(names), name) &&
            (cli_option_applies(c, name) || choice_has("help|version", name)))
            buffer_join(names, "|", name);
    buffer_free(&all);
}

static int refuse_unknown(cli *c, const char *typed, const char *name, parlor_error *error) {
    buffer names = {0};
    const catalog_entry *broken = catalog_first_refused(&c->plugins);
    const char *command = c->subcommand->name;
    /* Until a subcommand or a game is named, any may still follow. */
    if (*command || c->operand_count)
        cli_applicable_options(c, &names);
    else
        cli_option_names(c, &names);
    set_error(error, "unknown option '%.60s'", typed);
    choice_suggest(error, buffer_text(&names), name, "--");
    buffer_free(&names);
    if (broken)
        return INVALID(error, "%s; it may belong to %s, which cannot be loaded: %s", error->message,
                       broken->path, broken->refusal);
    return INVALID(error, "%s; see parlor help %s", error->message, *command ? command : "play");
}

/* Their order on the line matters, which settings do not keep. */
static int note_entrant(cli *c, const char *flag, const char *value, parlor_error *error) {
    c->entrants = c->entrants ? c->entrants : json_array();
    json_t *last = json_array_get(c->entrants, json_array_size(c->entrants) - 1);
    if (!str_equal(flag, "as"))
        return json_array_append_new(c->entrants,
                                     json_pack("{so}", flag, json_string_nocheck(value)));
    if (!last || json_object_get(last, "name"))
        return INVALID(error, "--as names the --bot or --player before it, and each only once");
    if (name_check(value, error) < 0)
        return INVALID(error, "--as: %s", error->message);
    json_put(last, "name", json_string(value));
    return 0;
}

static int store(cli *c, const parlor_option *option, const char *value, parlor_error *error) {
    if (option_check(option, value, error) < 0)
        return INVALID(error, "--%s", error->message);
    if (option == option_find(cli_options, option->name) &&
        choice_has("bot|player|as", option->name) &&
        note_entrant(c, option->name, value, error) < 0)
        return PARLOR_EINVAL;
    buffer text = {0};
    const char *earlier = settings_flag(&c->settings, option->name);
    if (earlier && choice_has("frontend|player", option->name))
        buffer_print(&text, "%s,", earlier);
    buffer_add(&text, value);
    if (option->choices || str_equal(option->name, "player"))
        text_lower(text.block);
    settings_set_flag(&c->settings, option->name, buffer_text(&text));
    buffer_free(&text);
    return 0;
}

/* Returns how many arguments the flag took, or PARLOR_EINVAL. */
static int parse_flag(cli *c, char **argv, parlor_error *error) {
    const char *typed = str_equal(argv[0], "-h") ? "--help" : argv[0];
    const char *equals = strchr(typed, '=');
    const char *start = typed + strspn(typed, "-");
    char name[64];
    PRINT(name, "%.*s", (int)strcspn(start, "="), start);
    const parlor_plugin *owner;
    const parlor_option *option = cli_find_option(c, name, &owner);
    if (!option || start != typed + 2)
        return refuse_unknown(c, typed, name, error);
    if (!option->argument && equals)
        return INVALID(error, "--%s takes no value", name);
    if (option->argument && !equals && !argv[1])
        return INVALID(error, "--%s needs a value: --%s %s", name, name, option->argument);
    bool separate = option->argument && !equals;
    if (store(c, option, separate ? argv[1] : equals ? equals + 1 : "on", error) < 0)
        return PARLOR_EINVAL;
    return 1 + separate;
}

/* A frontend given by its path may own flags, wherever on the line they stand. */
static void open_frontend_files(cli *c, char **argv) {
    for (; *argv; argv++) {
        const char *list = str_equal(*argv, "--frontend") ? argv[1] : NULL;
        if (strncmp(*argv, "--frontend=", 11) == 0)
            list = *argv + 11;
        for (size_t length; list && *list; list += length + (list[length] == ',')) {
            char path[4096];
            parlor_error later; /* met again, and reported, when the frontends are chosen */
            length = strcspn(list, ",");
            PRINT(path, "%.*s", (int)length, list);
            if (strchr(path, '/'))
                catalog_open(&c->plugins, path, &later);
        }
    }
}

bool cli_option_applies(cli *c, const char *name) {
    const subcommand *sub = c->subcommand;
    const parlor_plugin *owner;
    cli_find_option(c, name, &owner);
    if (choice_has(sub->flags, name) || option_find(sub->options, name))
        return true;
    return (owner || option_find(seating_options, name)) &&
           (sub->kinds & KIND(owner ? owner->kind : PARLOR_GAME));
}

const char *cli_database(cli *c) {
    const char *url = settings_get(&c->settings, "database");
    return url && choice_has(c->subcommand->flags, "database") && !earlier_owner(c, "database")
               ? url
               : NULL;
}

const parlor_plugin *cli_database_plugin(cli *c, parlor_error *error) {
    if (catalog_knows(&c->plugins, "postgres"))
        return catalog_find(&c->plugins, "postgres", PARLOR_SERVICE, error);
    set_error(error, "--database needs the postgres plugin; install libpq-dev, and build again");
    return NULL;
}

static int check_flags_apply(cli *c, parlor_error *error) {
    const subcommand *sub = c->subcommand;
    const char *name;
    json_t *value;
    json_object_foreach (c->settings.flags, name, value) {
        if (!cli_option_applies(c, name))
            return INVALID(error, "--%s does not apply to %s%s; see parlor help %s", name,
                           *sub->name ? "parlor " : "playing", sub->name,
                           *sub->name ? sub->name : "play");
    }
    return 0;
}

static int check_operands(const cli *c, parlor_error *error) {
    const subcommand *sub = c->subcommand;
    const char *space = *sub->name ? " " : "";
    if (c->operand_count > sub->most)
        return INVALID(error, "unexpected '%.60s'; usage: parlor %s%s%s", c->operands[sub->most],
                       sub->name, space, sub->operands);
    if (c->operand_count < sub->fewest)
        return INVALID(error, "something is missing; usage: parlor %s%s%s", sub->name, space,
                       sub->operands);
    return 0;
}

/* A mistyped command passes for a game, and then it is the rest of the line that does not fit. */
static void blame_unknown_command(cli *c, parlor_error *error) {
    char name[64];
    cli_game_name(c, name, sizeof name);
    if (c->subcommand != c->subcommands[0] || !c->operand_count || catalog_knows(&c->plugins, name))
        return;
    buffer names = {0};
    catalog_names(&c->plugins, "game", &names);
    for (size_t i = 1; c->subcommands[i]; i++)
        buffer_join(&names, "|", c->subcommands[i]->name);
    set_error(error, "unknown command or game '%s'", name);
    choice_suggest(error, buffer_text(&names), name, "parlor ");
    set_error(error, "%s; see parlor --help", error->message);
    buffer_free(&names);
}

void cli_add_operand(cli *c, const char *word) {
    if (!c->operand_count && str_equal(word, "help") && c->subcommand == c->subcommands[0]) {
        settings_set_flag(&c->settings, "help", "on");
        return;
    }
    for (size_t i = 1; !c->operand_count && c->subcommand == c->subcommands[0] && c->subcommands[i];
         i++)
        if (str_equal(c->subcommands[i]->name, word)) {
            c->subcommand = c->subcommands[i];
            return;
        }
    c->operands[c->operand_count++] = word;
}

int cli_parse(cli *c, int argc, char **argv, parlor_error *error) {
    open_frontend_files(c, argv);
    bool flags_ended = false;
    for (int i = 1, taken; i < argc; i += taken) {
        taken = 1;
        if (flags_ended || argv[i][0] != '-' || !argv[i][1])
            cli_add_operand(c, argv[i]);
        else if (str_equal(argv[i], "--"))
            flags_ended = true;
        else if ((taken = parse_flag(c, &argv[i], error)) < 0)
            return taken;
    }
    if (cli_switch(c, "help") || cli_switch(c, "version"))
        return 0;
    if (check_flags_apply(c, error) == 0 && check_operands(c, error) == 0)
        return 0;
    blame_unknown_command(c, error);
    return PARLOR_EINVAL;
}
