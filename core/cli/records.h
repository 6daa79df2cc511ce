/* The ledger, for subcommands that ask it something before any game begins. */
#ifndef CLI_RECORDS_H
#define CLI_RECORDS_H

#include "cli/cli.h"

/* Returns 0, PARLOR_BEHIND, which is told as a warning, or a negative code. */
typedef int extension_work(cli *c, void *extension, void *user, parlor_error *error);

/* Starts the scores plugin and then `plugin`, does the work with that one's extension, and stops
 * both again. Returns 0 or a negative code. */
int cli_with_extension(cli *c, const char *plugin, const char *name, extension_work *work,
                       void *user, parlor_error *error);

/* The same with the parlor_ledger. */
int cli_with_ledger(cli *c, extension_work *work, void *user, parlor_error *error);

/* The GAME operand in lower case, or NULL. Returns 0 or PARLOR_EINVAL. */
int cli_game_filter(cli *c, const char **game, parlor_error *error);

/* As the next, for one FILE or ID of several. */
int cli_find_named_log(cli *c, const char *operand, char **path, int *fd, parlor_error *error);

/* The log that the FILE or ID operand, or --last, stands for. Free `*path`. Unless `*fd` is -1, it
 * has the game's lines, and `*path` only names them. Another program's record becomes a log.
 * Returns 0, PARLOR_EINVAL or PARLOR_EFAIL. */
int cli_find_log(cli *c, char **path, int *fd, parlor_error *error);

#endif
