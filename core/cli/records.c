#include "cli/records.h"

#include "host/host.h"
#include "host/loop/services.h"
#include "kit/disk/files.h"
#include "kit/disk/logs.h"
#include "match/id.h"
#include "protocol/foreign.h"
#include "protocol/listed_log.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int start_for(cli *c, core *k, const char *name, const char *extension, void **found,
                     parlor_error *error) {
    const parlor_plugin *plugin = str_equal(name, "scores") && cli_database(c)
                                      ? cli_database_plugin(c, error)
                                      : catalog_find(&c->plugins, name, PARLOR_SERVICE, error);
    service *s = plugin ? service_enlist(k, plugin) : NULL;
    int status = s ? service_start(s, error) : PARLOR_EFAIL;
    if (status < 0)
        return status;
    *found = service_extension(s, extension);
    return *found ? 0
                  : FAIL(error, "the %s plugin lacks %s; install Parlor again", plugin->name,
                         extension);
}

int cli_with_extension(cli *c, const char *plugin, const char *name, extension_work *work,
                       void *user, parlor_error *error) {
    core *k = host_open(&c->plugins, &c->settings, false);
    void *extension;
    int status = start_for(c, k, "scores", PARLOR_LEDGER, &extension, error);
    if (status == 0 && !str_equal(plugin, "scores"))
        status = start_for(c, k, plugin, name, &extension, error);
    if (status == 0)
        status = work(c, extension, user, error);
    if (status == PARLOR_BEHIND) {
        set_error(error, "the latest games may be missing: %s", error->message);
        notice_add(k, PARLOR_EVENT_WARNING, error->message);
    }
    core_quit(k);
    host_run(k);
    return MIN(status, 0);
}

int cli_with_ledger(cli *c, extension_work *work, void *user, parlor_error *error) {
    return cli_with_extension(c, "scores", PARLOR_LEDGER, work, user, error);
}

int cli_game_filter(cli *c, const char **game, parlor_error *error) {
    const parlor_plugin *plugin = c->operand_count ? cli_game(c, error) : NULL;
    *game = plugin ? plugin->name : NULL;
    return plugin || !c->operand_count ? 0 : PARLOR_EINVAL;
}

typedef struct wanted_log {
    parlor_search search;
    char **path;
    int *fd;
} wanted_log;

static int open_listed(cli *c, void *ledger, void *user, parlor_error *error) {
    const wanted_log *w = user;
    int fd =
        log_open_listed(ledger, &c->plugins, c->settings.data_folder, w->search, w->path, error);
    *w->fd = MAX(fd, -1);
    return MIN(fd, 0);
}

/* For when the ledger cannot say. */
static int find_newest_file(const cli *c, char **path, parlor_error *error) {
    if (!c->settings.data_folder)
        return FAIL(error, "cannot find the logs: neither HOME nor XDG_DATA_HOME is set");
    char *folder = logs_folder(c->settings.data_folder);
    file_list logs = list_files(folder, LOG_ENDING, NEWEST_FIRST);
    *path = logs.count ? str_copy(logs.items[0].path) : NULL;
    if (!*path && access(folder, R_OK | X_OK) < 0 && errno != ENOENT)
        set_error(error, "cannot read %s: %s", folder, strerror(errno));
    else if (!*path)
        set_error(error, "there is no log in %s yet; play a game first", folder);
    file_list_free(&logs);
    free(folder);
    return *path ? 0 : PARLOR_EFAIL;
}

/* A file that cannot be opened is left for its reader to complain of. A pipe that is silent
 * must not keep a replay's screen waiting. */
static int open_if_foreign(cli *c, const char *path, int *fd, parlor_error *error) {
    enum { REPLAY_PATIENCE_MS = 300 };
    int opened = log_open(path, error);
    bool shows = c->subcommand->kinds & KIND(PARLOR_SERVICE);
    const parlor_importer *importer =
        opened < 0 ? NULL : foreign_importer(&c->plugins, opened, shows ? REPLAY_PATIENCE_MS : -1);
    if (!importer) {
        *fd = MAX(opened, -1);
        return 0;
    }
    const char *name;
    foreign_game game;
    cli_player_name(c, &name, error);
    int status =
        foreign_convert(&c->plugins, importer, log_title(path), opened, name, &game, error);
    if (status > 0)
        complain(error->message);
    *fd = game.fd;
    return MIN(status, 0);
}

int cli_find_named_log(cli *c, const char *operand, char **path, int *fd, parlor_error *error) {
    wanted_log w = {.search = {.id = operand, .patience = PARLOR_IN_FULL}, .path = path, .fd = fd};
    *path = NULL;
    *fd = -1;
    if (!id_is_sound(operand) || access(operand, F_OK) == 0) {
        *path = str_copy(operand);
        return open_if_foreign(c, operand, fd, error);
    }
    int status = cli_with_ledger(c, open_listed, &w, error);
    if (status != PARLOR_EINVAL)
        return status;
    return FAIL(error, "%s: %s, and no game has that id; parlor history lists them", operand,
                strerror(ENOENT));
}

int cli_find_log(cli *c, char **path, int *fd, parlor_error *error) {
    wanted_log w = {.search.patience = PARLOR_IN_FULL, .path = path, .fd = fd};
    *path = NULL;
    *fd = -1;
    if (cli_switch(c, "last") == (c->operand_count > 0))
        return INVALID(error, "parlor %s takes a FILE, a game's ID or --last", c->subcommand->name);
    if (!c->operand_count) {
        w.search.flags =
            PARLOR_FIND_LOCAL | PARLOR_FIND_BEGUN | PARLOR_FIND_LOGGED | PARLOR_FIND_LAST_PLAYED;
        return cli_with_ledger(c, open_listed, &w, error) == 0 ? 0
                                                               : find_newest_file(c, path, error);
    }
    return cli_find_named_log(c, c->operands[0], path, fd, error);
}
