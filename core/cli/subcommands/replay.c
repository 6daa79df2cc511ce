/* parlor replay FILE|ID */
#include "cli/records.h"
#include "cli/startup.h"
#include "cli/subcommands/subcommands.h"

#include <stdlib.h>

static int run(cli *c, parlor_error *error) {
    char *path;
    int fd;
    int status = cli_find_log(c, &path, &fd, error);
    if (status == 0)
        status = startup_show(c, "replay", path, fd, error);
    free(path);
    return status;
}

const subcommand replay_subcommand = {
    .name = "replay",
    .operands = "FILE|ID|--last",
    .most = 1,
    .summary = "Show a log or a past game; - is standard input.",
    .flags = "frontend|last|speed|player|name|no-log|no-scores",
    .kinds = KIND(PARLOR_SERVICE),
    .examples = "  parlor replay --last\n"
                "  parlor replay game.jsonl --speed 4\n"
                "  parlor replay game.jsonl --speed max --frontend stdio\n",
    .run = run,
};
