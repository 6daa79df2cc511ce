/* Commands for --bot that start quickly. */
#ifndef SUPPORT_BOTS_H
#define SUPPORT_BOTS_H

#define DOCUMENTED_BOT "python3 -S " PARLOR_SOURCE "/docs/examples/bot.py"

/* Each makes the first legal move, or the last. */
#define FIRST_BOT "sed -nu -e 's/.*\"legal\":\\[\"\\([^\"]*\\)\".*/\\1/p'"
#define LAST_BOT "sed -nu -e 's/.*\"legal\":\\[[^]]*\"\\([^\",]*\\)\"\\].*/\\1/p'"

#endif
