#include "cli/subcommands/subcommands.h"

const subcommand *const subcommands[] = {
    &play_subcommand,   &continue_subcommand, &history_subcommand,
    &replay_subcommand, &verify_subcommand,   &watch_subcommand,
    &serve_subcommand,  &join_subcommand,     &admin_subcommand,
    &scores_subcommand, &review_subcommand,   &stats_subcommand,
    &drill_subcommand,  &import_subcommand,   &arena_subcommand,
    &train_subcommand,  &plugins_subcommand,  NULL,
};
