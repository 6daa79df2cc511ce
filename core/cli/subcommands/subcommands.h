/* Each has a file of its own here. */
#ifndef CLI_SUBCOMMANDS_H
#define CLI_SUBCOMMANDS_H

#include "cli/cli.h"

extern const subcommand play_subcommand, continue_subcommand, history_subcommand, replay_subcommand,
    verify_subcommand, watch_subcommand, serve_subcommand, join_subcommand, review_subcommand,
    arena_subcommand, train_subcommand, scores_subcommand, admin_subcommand, plugins_subcommand,
    import_subcommand, stats_subcommand, drill_subcommand;

/* For the field of that name in `cli`. */
extern const subcommand *const subcommands[];

#endif
