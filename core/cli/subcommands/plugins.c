/* parlor plugins */
#include "checks/conformance.h"
#include "cli/subcommands/subcommands.h"
#include "host/commands/dispatch.h"
#include "kit/base/text.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static const parlor_option options[] = {
    {"check", "FILE", NULL, NULL,
     "run the conformance suite on a game's file, or on an installed game by its name", 0},
    {0},
};

static const parlor_plugin *open_file(cli *c, const char *path, parlor_error *error) {
    const parlor_plugin *plugin = catalog_open(&c->plugins, path, error);
    const char *slash = strrchr(path, '/');
    char proper[64];
    if (!plugin)
        return NULL;
    PRINT(proper, "%s.so", plugin->name);
    if (str_equal(slash ? slash + 1 : path, proper))
        return plugin;
    set_error(error, "%s would be refused once installed: it calls itself '%s'; name the file %s",
              path, plugin->name, proper);
    complain(error->message);
    return plugin;
}

/* A name goes before a file without a dot, which may well be the folder of that game's source. */
static const parlor_plugin *find(cli *c, const char *word, parlor_error *error) {
    if (catalog_knows(&c->plugins, word))
        return catalog_find(&c->plugins, word, PARLOR_ANY_KIND, error);
    return strpbrk(word, "./") || access(word, F_OK) == 0
               ? open_file(c, word, error)
               : catalog_find(&c->plugins, word, PARLOR_GAME, error);
}

static int check(cli *c, const char *path, parlor_error *error) {
    const parlor_plugin *plugin = find(c, path, error);
    if (!plugin)
        return PARLOR_EFAIL;
    if (plugin->kind != PARLOR_GAME)
        return INVALID(error, "%s loads, but it is a %s, and the suite is for games", path,
                       plugin_kind_name(plugin));
    conformance tried;
    computers players = cli_computers(c);
    int status = conformance_check(&players, plugin, command_is_reserved, &tried, error);
    computers_free(&players);
    if (status < 0)
        return FAIL(error, "%s: %s", path, error->message);
    buffer out = {0};
    buffer_print(&out, "%s: ok, %" PRIu64 " games, %" PRIu64 " positions\n", plugin->name,
                 tried.games, tried.positions);
    return cli_print(&out, error);
}

static int run(cli *c, parlor_error *error) {
    if (settings_flag(&c->settings, "check"))
        return check(c, settings_flag(&c->settings, "check"), error);
    buffer out = {0};
    buffer_print(&out, "%-12s %-9s %-8s %s\n", "NAME", "KIND", "VERSION", "FILE");
    for (size_t i = 0; i < c->plugins.count; i++) {
        const parlor_plugin *plugin = catalog_at(&c->plugins, i);
        const catalog_entry *entry = &c->plugins.entries[i];
        buffer row = {0};
        buffer_print(&row, "%-12s %-9s %-8s %s", entry->name,
                     plugin ? plugin_kind_name(plugin) : "refused", plugin ? plugin->version : "-",
                     entry->path);
        if (plugin && plugin->kind == PARLOR_PLAYER &&
            !str_equal(plugin->player->names, plugin->name)) {
            buffer_add(&row, " (");
            choice_describe(&row, plugin->player->names);
            buffer_add(&row, ")");
        }
        if (!plugin)
            buffer_print(&row, ": %s", entry->refusal);
        text_add_safely(&out, buffer_text(&row), false);
        buffer_add(&out, "\n");
        buffer_free(&row);
    }
    return cli_print(&out, error);
}

const subcommand plugins_subcommand = {
    .name = "plugins",
    .operands = "",
    .summary = "List the plugins, and why any was refused.",
    .purpose = FOR_AUTHORS,
    .options = options,
    .examples = "  parlor plugins\n"
                "  parlor plugins --check ./mygame.so\n"
                "  PARLOR_PLUGIN_PATH=$PWD/build parlor plugins\n",
    .run = run,
};
