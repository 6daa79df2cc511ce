/* parlor replay FILE */
#include "cli/lineup.h"
#include "kit/files.h"
#include "kit/logs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int cli_log_path(cli *c, char **path, parlor_error *error) {
    if (cli_switch(c, "last") == (c->operand_count > 0))
        return INVALID(error, "parlor %s takes either a FILE or --last", c->subcommand->name);
    if (c->operand_count) {
        *path = duplicate(c->operands[0]);
        return 0;
    }
    if (!c->settings.data_folder)
        return FAIL(error, "cannot find the logs: neither HOME nor XDG_DATA_HOME is set");
    char *folder = logs_folder(c->settings.data_folder);
    file_list logs = list_files(folder, LOG_ENDING, NEWEST_FIRST);
    *path = logs.count ? duplicate(logs.items[0].path) : NULL;
    if (!*path && access(folder, R_OK | X_OK) < 0 && errno != ENOENT)
        set_error(error, "cannot read %s: %s", folder, strerror(errno));
    else if (!*path)
        set_error(error, "there is no log in %s yet; play a game first", folder);
    file_list_free(&logs);
    free(folder);
    return *path ? 0 : PARLOR_EFAIL;
}

static int run(cli *c, parlor_error *error) {
    char *path = NULL;
    int status = cli_log_path(c, &path, error);
    if (status == 0)
        status = lineup_show(c, "replay", path, error);
    free(path);
    return status;
}

const subcommand replay_subcommand = {
    .name = "replay",
    .operands = "FILE|--last",
    .most = 1,
    .summary = "Show a log in any frontend; - is standard input.",
    .flags = "frontend|last|speed|player|name|no-log|no-scores",
    .kinds = KIND(PARLOR_SERVICE),
    .examples = "  parlor replay --last\n"
                "  parlor replay game.jsonl --speed 4\n"
                "  parlor replay game.jsonl --speed max --frontend stdio\n",
    .run = run,
};
