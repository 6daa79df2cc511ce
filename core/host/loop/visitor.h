/* The visitor is the user's own bot, from --bot, which plays at the main table. It is spoken to in
 * jobs, one at a time, so it holds up nothing but its own moves. It is no `computer`, since it has
 * to hear every event in order, cannot be asked about two positions at once, and can forfeit. */
#ifndef HOST_VISITOR_H
#define HOST_VISITOR_H

#include "arena/bot.h"
#include "host/loop/core.h"

typedef struct visitor visitor;

/* Gives the core its visitor. `game` is the one that it plays here, or NULL under `parlor join`. */
void visitor_open(core *c, const char *command, bot_terms terms, const char *name,
                  const parlor_plugin *game);

/* Once the loop has stopped: gives the bot its time to finish. */
void visitor_close(core *c);

/* The bot's name, if it has come for that game; else NULL. */
const char *visitor_name(const core *c, const parlor_plugin *game);

/* Whether it is the opponent at that seat. */
bool visitor_has_seat(const core *c, const setup *s, int seat);

/* Passes on an event of a game in which it has `seat`. */
void visitor_show(visitor *v, const parlor_event *event, int seat);

/* `trouble` is NULL, or a sentence about what the bot did instead of moving. */
typedef void visitor_answer(void *user, parlor_move move, const char *trouble);

/* One question is open at a time. The answer to an earlier one is dropped, as after `withdraw`. */
void visitor_ask(visitor *v, const match *m, step now, const char *table_name,
                 visitor_answer *answer, void *user);
void visitor_withdraw(visitor *v);

#endif
