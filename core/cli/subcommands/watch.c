/* parlor watch HOST [TABLE|RACE|ID] */
#include "cli/subcommands/far_host.h"
#include "cli/subcommands/subcommands.h"

#include <stdlib.h>

static int run(cli *c, parlor_error *error) {
    char *opening = c->operand_count > 1 ? str_format("watch %s", c->operands[1]) : str_copy("");
    int status = far_host_show(c, opening, "", error);
    free(opening);
    return status;
}

const subcommand watch_subcommand = {
    .name = "watch",
    .operands = "HOST[:PORT] [TABLE|RACE|ID]",
    .fewest = 1,
    .most = 2,
    .summary = "Show a game that is being played elsewhere.",
    .purpose = FOR_COMPANY,
    .flags = "frontend|name|no-log|no-scores",
    .kinds = KIND(PARLOR_SERVICE),
    .examples = "  parlor watch localhost\n"
                "  parlor watch [::1]:2048 --log seen.jsonl\n"
                "  parlor watch https://example.org/race/KQPXBCDF\n",
    .run = run,
};
