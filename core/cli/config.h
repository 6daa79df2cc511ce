/* config.ini: defaults for any flag. */
#ifndef CLI_CONFIG_H
#define CLI_CONFIG_H

#include "cli/cli.h"

/* After cli_parse: fills in the settings' `config`. Returns 0 or PARLOR_EINVAL. */
int config_read(cli *c, parlor_error *error);

/* The rest is between config.c and config_yield.c. */
typedef struct config {
    cli *cli;
    char *path;
    json_t *scopes; /* {section: {key: {"value", "line"}}} */
    json_t *lines;  /* where each default in force was written */
} config;

/* The game that this run plays, or NULL. */
const parlor_plugin *config_settle_game(cli *c);

/* Drops the defaults that contradict a flag. Returns 0, or PARLOR_EINVAL if the game refuses
 * the file's own. `game` may be NULL. */
int config_yield_to_flags(config *f, const parlor_plugin *game, parlor_error *error);

#endif
