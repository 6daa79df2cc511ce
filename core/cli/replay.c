/* parlor replay FILE */
#include "cli/startup.h"

#include <stdlib.h>

static int run(cli *c, parlor_error *error) {
    char *path = NULL;
    int status = cli_log_path(c, &path, error);
    if (status == 0)
        status = startup_show(c, "replay", path, error);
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
