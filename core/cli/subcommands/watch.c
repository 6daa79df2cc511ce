/* parlor watch HOST[:PORT] [TABLE] */
#include "cli/startup.h"
#include "cli/subcommands/subcommands.h"

#include <stdlib.h>

static int run(cli *c, parlor_error *error) {
    char *argument = c->operand_count > 1
                         ? str_format("%s watch %s", c->operands[0], c->operands[1])
                         : str_copy(c->operands[0]);
    int status = startup_show(c, "remote", argument, -1, error);
    free(argument);
    return status;
}

const subcommand watch_subcommand = {
    .name = "watch",
    .operands = "HOST[:PORT] [TABLE]",
    .fewest = 1,
    .most = 2,
    .summary = "Show a game that is being played elsewhere.",
    .flags = "frontend|name|no-log|no-scores",
    .kinds = KIND(PARLOR_SERVICE),
    .examples = "  parlor watch localhost\n"
                "  parlor watch [::1]:2048 --log seen.jsonl\n",
    .run = run,
};
