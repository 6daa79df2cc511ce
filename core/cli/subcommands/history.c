/* parlor history [GAME] */
#include "cli/records.h"
#include "cli/subcommands/subcommands.h"
#include "kit/disk/logs.h"
#include "protocol/record.h"

#include <stdlib.h>

typedef struct listing {
    catalog *plugins;
    const char *data_folder;
    const char *game;
    bool as_json;
    size_t count;
    buffer out;
} listing;

static bool add_game(void *user, const parlor_record *r) {
    listing *l = user;
    if (l->as_json) {
        json_t *entry = record_as_json(r);
        char *path = r->log && l->data_folder ? log_path_of(l->data_folder, r->log) : NULL;
        json_put(entry, "log", path ? json_safe_string(path) : json_null());
        buffer_add(&l->out, l->count ? "," : "");
        json_add(&l->out, entry, 0);
        free(path);
    } else {
        if (!l->count)
            record_add_heading(&l->out);
        buffer_add(&l->out, "\n");
        record_add_line(&l->out, l->plugins, r);
    }
    l->count++;
    return cli_print_some(&l->out);
}

static int list_games(cli *c, void *extension, void *user, parlor_error *error) {
    parlor_ledger *ledger = extension;
    const listing *l = user;
    parlor_search search = {
        .game = l->game, .flags = PARLOR_FIND_BEGUN, .patience = PARLOR_IN_FULL};
    return ledger->games(ledger, &search, add_game, user, error);
}

static int run(cli *c, parlor_error *error) {
    listing l = {.plugins = &c->plugins,
                 .data_folder = cli_database(c) ? NULL : c->settings.data_folder,
                 .as_json = cli_switch(c, "json")};
    buffer_add(&l.out, l.as_json ? "[" : "");
    settings_set_flag(&c->settings, NAMES_BAD_LOGS, "on");
    int status = cli_game_filter(c, &l.game, error);
    if (status == 0)
        status = cli_with_ledger(c, list_games, &l, error);
    buffer_add(&l.out, l.as_json ? "]\n" : l.count ? "\n" : "No games yet.\n");
    if (status == 0)
        return cli_print(&l.out, error);
    buffer_free(&l.out);
    return status;
}

const subcommand history_subcommand = {
    .name = "history",
    .operands = "[GAME]",
    .most = 1,
    .summary = "List past games with their ids, newest first.",
    .flags = "json|database",
    .examples = "  parlor history\n"
                "  parlor history 2048 --json\n",
    .run = run,
};
