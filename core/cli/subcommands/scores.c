/* parlor scores [GAME]. The scores plugin answers, so that the program needs no SQLite. */
#include "cli/records.h"
#include "cli/subcommands/subcommands.h"
#include "protocol/score_list.h"

static int list_scores(cli *c, parlor_ledger *ledger, void *user, parlor_error *error) {
    score_list *list = user;
    list->ledger = ledger;
    return cli_switch(c, "json") ? score_list_add_json(list, error)
                                 : score_list_add_text(list, error);
}

static int run(cli *c, parlor_error *error) {
    score_list list = {.search.patience = PARLOR_IN_FULL, .drain = cli_print_some};
    int status = cli_game_filter(c, &list.search.game, error);
    if (status == 0)
        status = cli_with_ledger(c, list_scores, &list, error);
    buffer_add(&list.out, "\n");
    if (status == 0)
        return cli_print(&list.out, error);
    buffer_free(&list.out);
    return status;
}

const subcommand scores_subcommand = {
    .name = "scores",
    .operands = "[GAME]",
    .most = 1,
    .summary = "Show best scores and tallies.",
    .flags = "json",
    .examples = "  parlor scores\n"
                "  parlor scores --json\n",
    .run = run,
};
