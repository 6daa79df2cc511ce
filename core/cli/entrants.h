/* Who plays besides the user: bots and computer players, from flags and from a file. */
#ifndef CLI_ENTRANTS_H
#define CLI_ENTRANTS_H

#include "arena/bot.h"
#include "cli/cli.h"

/* Each returns 0 or PARLOR_EINVAL. */

/* From --timeout, --startup and --keep. */
int entrants_bot_terms(const cli *c, bot_terms *terms, parlor_error *error);

/* Appends those of the flags, bots first, and then those of --entrants. Each has a "bot" or one
 * "player", and perhaps a "name" and the "place" in the file that it comes from. */
int entrants_list(const cli *c, json_t *list, parlor_error *error);

/* Gives a "name" to each that has none, and sees to it that a tournament's all differ. */
int entrants_name(json_t *list, parlor_error *error);

#endif
