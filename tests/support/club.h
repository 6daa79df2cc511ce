/* Accounts, rated games and races on a host. */
#ifndef SUPPORT_CLUB_H
#define SUPPORT_CLUB_H

#include "support/hosting.h"

typedef struct account {
    stream *io;
    const char *key;
    const char *table; /* of its latest seat, with that seat's token */
    const char *token;
} account;

/* Connected and greeted. */
NEVER_NULL stream *club_arrive(const process *server);

/* Each on a new connection. The second replaces `a->io`, and returns the `account` line. */
account club_register(const process *server, const char *name);
NEVER_NULL json_t *club_return(const process *server, account *a);

/* Says a command, and reads past other lines to the next event of that name. */
NEVER_NULL json_t *club_ask(stream *s, const char *command, const char *name);

/* The same for an error, whose code it returns. */
NEVER_NULL const char *club_refusal(stream *s, const char *command);

/* Gives a command that is answered with a seat, and notes it. */
void club_sit(account *a, const char *command);

/* Seats them at a new game of tic-tac-toe on those terms, and returns its `start`. */
NEVER_NULL json_t *club_meet(account *x, account *o, const char *terms);

/* They move in turn, X first, as "1 4 2". Returns the last `move`. */
NEVER_NULL json_t *club_play(account *x, account *o, const char *moves);

/* A rated game that X wins. Returns its id once both have heard their new ratings and left. */
NEVER_NULL const char *club_win(account *x, account *o);

/* Makes that many legal moves of 2048, and returns the last `move`. */
NEVER_NULL json_t *club_slide(stream *s, int count);

/* A field of each element of the list at `path`, as "a b c". */
NEVER_NULL const char *each(const json_t *event, const char *path, const char *name);

#endif
