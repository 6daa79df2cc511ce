/* A program that plays one game over its standard input and output. These calls block, and suit
 * any thread. */
#ifndef ARENA_BOT_H
#define ARENA_BOT_H

#include "kit/base/json.h"
#include "kit/base/lines.h"

#include <stdatomic.h>
#include <sys/types.h>

typedef struct bot {
    pid_t pid; /* 0 if it is not running */
    int to;
    int from;
    buffer unsent;
    lines input;
} bot;

/* Runs `command` with the shell, in a process group of its own. Returns 0 or PARLOR_EFAIL. */
int bot_start(bot *b, const char *command, parlor_error *error);

/* Queues a line, and releases it. It goes out while the bot is being listened to. */
void bot_tell(bot *b, json_t *event);

/* Waits for a line, until `deadline` on uv_hrtime's clock. Returns 0, PARLOR_ECANCELED, or
 * PARLOR_EFAIL with what the bot did instead. */
int bot_listen(bot *b, uint64_t deadline, const atomic_bool *cancelled, line *next,
               parlor_error *error);

/* Closes its input, gives it a moment to exit, and kills what is left of its group. */
void bot_end(bot *b);

#endif
