/* --help, built from the subcommands and from the plugins' own options. */
#include "cli/cli.h"
#include "kit/base/text.h"
#include "match/setup.h"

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

static void add_plugins(cli *c, buffer *out, const char *kind) {
    for (size_t i = 0; i < c->plugins.count; i++) {
        const parlor_plugin *plugin = catalog_at(&c->plugins, i);
        if (!plugin || !str_equal(plugin_kind_name(plugin), kind) ||
            !(c->subcommand->kinds & KIND(plugin->kind)) ||
            (str_equal(kind, "service") && !plugin->options))
            continue;
        buffer_print(out, "\nThe %s %s: %s\n", plugin->name, kind, plugin->summary);
        add_options(out, plugin->options);
        if (plugin->kind == PARLOR_GAME && plugin->game->seats > 1)
            add_options(out, seating_options);
    }
}

int cli_help(cli *c, parlor_error *error) {
    const subcommand *sub = c->subcommand;
    buffer out = {0};
    char usage[128];
    subcommand_usage(sub, usage, sizeof usage);
    buffer_print(&out, "Usage: %s\n", usage);
    if (!*sub->name) {
        buffer_print(&out, "   or: parlor COMMAND [OPTION]...\n%s\n\nCommands:\n", sub->summary);
        for (size_t i = 1; c->subcommands[i]; i++)
            add_row(&out, c->subcommands[i]->name, c->subcommands[i]->summary);
    } else {
        buffer_print(&out, "%s\n", sub->summary);
    }
    if (sub->verbs)
        add_verbs(&out, sub->verbs);
    buffer_add(&out, "\nOptions:\n");
    add_named(c, &out, sub->flags);
    add_options(&out, sub->options);
    add_named(c, &out, "help|version");
    add_plugins(c, &out, "game");
    add_plugins(c, &out, "frontend");
    add_plugins(c, &out, "service");
    buffer_print(&out, "\nExamples:\n%s", sub->examples);
    if (!*sub->name)
        buffer_add(&out, "\n'parlor COMMAND --help' tells more about a command.\n");
    return cli_print(&out, error);
}
