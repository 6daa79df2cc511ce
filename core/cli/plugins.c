/* parlor plugins */
#include "cli/cli.h"
#include "kit/text.h"

static int run(cli *c, parlor_error *error) {
    buffer out = {0};
    buffer_print(&out, "%-12s %-9s %-8s %s\n", "NAME", "KIND", "VERSION", "FILE");
    for (size_t i = 0; i < c->plugins.count; i++) {
        const parlor_plugin *plugin = catalog_at(&c->plugins, i);
        const catalog_entry *entry = &c->plugins.entries[i];
        buffer row = {0};
        buffer_print(&row, "%-12s %-9s %-8s %s", entry->name,
                     plugin ? plugin_kind_name(plugin) : "refused", plugin ? plugin->version : "-",
                     entry->path);
        if (plugin && plugin->kind == PARLOR_PLAYER && !same(plugin->player->names, plugin->name)) {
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
    .examples = "  parlor plugins\n"
                "  PARLOR_PLUGIN_PATH=$PWD/build parlor plugins\n",
    .run = run,
};
