/* The commands `drill` and `answer`. Each blocks, needs a store that is open for writing, and
 * returns its reply, which may be an error. */
#ifndef PROGRESS_DRILLS_H
#define PROGRESS_DRILLS_H

#include "games.h"

/* Without a `game`, the learner's own mistakes are from any, and the coach's are from `usual`. */
json_t *drills_ask(store *s, const learner *who, const char *game, const char *usual);

/* `words` are what follows the command. They are changed. */
json_t *drills_answer(store *s, const learner *who, char *words);

#endif
