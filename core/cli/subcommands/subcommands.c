#include "cli/subcommands/subcommands.h"

/* Those of one purpose stand together. */
const subcommand *const subcommands[] = {
    &play_subcommand,   &continue_subcommand, &history_subcommand,
    &scores_subcommand, &replay_subcommand,   &verify_subcommand,
    &import_subcommand, &review_subcommand,   &stats_subcommand,
    &drill_subcommand,  &watch_subcommand,    &join_subcommand,
    &serve_subcommand,  &admin_subcommand,    &arena_subcommand,
    &train_subcommand,  &plugins_subcommand,  NULL,
};
