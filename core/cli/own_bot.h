/* --bot outside the arena: the service that keeps the user's bot informed, and that makes its moves
 * at another host. At a local table the bot is asked as a computer player would be. */
#ifndef CLI_OWN_BOT_H
#define CLI_OWN_BOT_H

#include "cli/cli.h"

/* The command with which a bot that stays at a host finds its next table. */
#define REOPENING_SETTING "bot-reopens"

extern const parlor_plugin own_bot_plugin;

/* Checks the bot's flags. Returns 1 if there is a bot, 0 if not, or PARLOR_EINVAL. `rivals` lists,
 * as "a|b", the flags that cannot go with one. */
int own_bot_check(cli *c, const char *rivals, parlor_error *error);

/* From --as, or the usual one. */
const char *own_bot_name(const cli *c);

/* Gives a core the bot, if there is one. `game` is NULL under `parlor join`. */
void own_bot_bring(const cli *c, core *k, const parlor_plugin *game);

#endif
