/* A program that plays over its standard input and output, in the arena or at a table. These calls
 * block, and suit any one thread at a time. */
#ifndef ARENA_BOT_H
#define ARENA_BOT_H

#include "arena/child.h"
#include "match/match.h"

typedef struct bot_terms {
    double seconds_a_move;
    double seconds_to_start; /* and to finish */
    bool is_kept;            /* from one game to the next */
    int errors;              /* its standard error */
    const char *label;       /* as for child_start, or NULL */
} bot_terms;

/* Start one with its first two fields. */
typedef struct bot {
    const char *command;
    bot_terms terms;
    child child;
    buffer latest;   /* an event without its closing brace, in case the legal moves must follow */
    bool has_stayed; /* its process has played an earlier game */
    bool has_moved;  /* these three are about the present game */
    bool has_failed;
    bool is_late;
    bool was_cut_off; /* it has done nothing wrong, but had to be killed at its end */
} bot;

/* Before a game's first event: starts the program unless it is running. Returns 0 or PARLOR_EFAIL.
 */
int bot_sit(bot *b, const parlor_game *game, const char *table, int seat, parlor_error *error);

/* Passes on a line from encode_step, less its seed. */
void bot_show(bot *b, const char *event);

/* Asks for a legal move, and starts the program if need be. `now` is the `state` step that the
 * position would have. Returns 0, PARLOR_ECANCELED, or PARLOR_EFAIL with what the bot did instead.
 */
int bot_ask(bot *b, const match *m, const step *now, const char *table,
            const atomic_bool *cancelled, parlor_move *move, parlor_error *error);

/* After a game's last event: dismisses it, unless it is kept and has done nothing wrong. */
bool bot_rise(bot *b, const atomic_bool *cancelled);

/* Ends its input and gives it time to finish. Both return false if it then had to be killed.
 * `cancelled` may be NULL. */
bool bot_dismiss(bot *b, const atomic_bool *cancelled);

/* What to tell the owner of one that was cut off, after its name. */
#define BOT_WAS_CUT_OFF " was killed before it had finished; see --startup"

#endif
