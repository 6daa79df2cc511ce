/* parlor --roff: the parts of the man page that --help also has, for docs/parlor.1.in. */
#include "cli/cli.h"
#include "kit/base/text.h"
#include "match/setup.h"

static void add_escaped(buffer *out, const char *text) {
    for (; *text; text++) {
        if (*text == '\n')
            buffer_add(out, text[1] ? "\n\\&" : "");
        else if (*text == '-')
            buffer_add(out, "\\-");
        else if (*text == '\\')
            buffer_add(out, "\\e");
        else if (*text == '\'')
            buffer_add(out, "\\(aq");
        else if (*text == '`')
            buffer_add(out, "\\(ga");
        else
            buffer_append(out, text, 1);
    }
}

/* After "\&", a dot that begins the text is no request. */
static void add_line(buffer *out, const char *text) {
    buffer_add(out, "\\&");
    add_escaped(out, text);
    buffer_add(out, "\n");
}

static void add_option(buffer *out, const parlor_option *option) {
    char text[512];
    const char *value = option->choices ? option->choices : option->argument;
    PRINT(text, "--%s", option->name);
    buffer_add(out, ".TP\n\\fB");
    add_escaped(out, text);
    if (value) {
        buffer_add(out, " \\fI");
        add_escaped(out, value);
    }
    buffer_add(out, "\\fR\n");
    option_explain(option, text, sizeof text);
    add_line(out, text);
}

static void add_options(buffer *out, const parlor_option *options) {
    for (; options && options->name; options++)
        add_option(out, options);
}

static void add_subcommand(cli *c, buffer *out, const subcommand *sub) {
    char usage[128];
    subcommand_usage(sub, usage, sizeof usage);
    buffer_add(out, ".SS\n");
    add_line(out, usage);
    add_line(out, sub->summary);
    bool games = sub->kinds & KIND(PARLOR_GAME);
    bool services = sub->kinds & KIND(PARLOR_SERVICE);
    if (games || services)
        buffer_print(out, "It also takes the options under %s%s%s.\n", games ? "GAMES" : "",
                     games && services ? " and " : "", services ? "FRONTENDS" : "");
    for (const subcommand_verb *verb = sub->verbs; verb && verb->name; verb++) {
        buffer_add(out, ".TP\n\\fB");
        add_escaped(out, verb->name);
        buffer_print(out, " \\fI%s\\fR\n", verb->operand);
        add_line(out, verb->help);
    }
    const char *flags = sub->flags;
    for (char name[32]; choice_next(&flags, name, sizeof name);) {
        const parlor_plugin *owner;
        const parlor_option *option = cli_find_option(c, name, &owner);
        if (option)
            add_option(out, option);
    }
    add_options(out, sub->options);
    buffer_add(out, ".PP\nExamples:\n.EX\n");
    add_line(out, sub->examples);
    buffer_add(out, ".EE\n");
}

static void add_plugins(cli *c, buffer *out, const char *kind) {
    for (size_t i = 0; i < c->plugins.count; i++) {
        const parlor_plugin *plugin = catalog_at(&c->plugins, i);
        if (!plugin || !str_equal(plugin_kind_name(plugin), kind) ||
            (str_equal(kind, "service") && !plugin->options))
            continue;
        buffer_print(out, ".SS %s\n", plugin->name);
        add_line(out, plugin->summary);
        add_options(out, plugin->options);
        if (plugin->kind == PARLOR_GAME && plugin->game->seats > 1)
            add_options(out, seating_options);
    }
}

int cli_manual(cli *c, parlor_error *error) {
    buffer out = {0};
    buffer_add(&out, ".SH COMMANDS\n");
    for (size_t i = 0; c->subcommands[i]; i++)
        add_subcommand(c, &out, c->subcommands[i]);
    buffer_add(&out, ".SH GAMES\n");
    add_plugins(c, &out, "game");
    buffer_add(&out, ".SH FRONTENDS\n");
    add_plugins(c, &out, "frontend");
    add_plugins(c, &out, "service");
    return cli_print(&out, error);
}
