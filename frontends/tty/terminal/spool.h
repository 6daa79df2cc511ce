/* The way from ncurses to the terminal. ncurses can only write blocking, so a terminal that nobody
 * reads would stall the loop. It writes into a pipe instead, which has room for a frame and is
 * emptied after each; what the terminal does not take at once waits here. A file in memory would
 * need no such care, but `ulimit -f` would apply to it. */
#ifndef TTY_SPOOL_H
#define TTY_SPOOL_H

#include "kit/base/buffer.h"
#include "kit/io/output.h"

#include <stdio.h>

/* No more of a window may be used, or a frame might not fit. */
enum { SPOOL_MOST_ROWS = 400, SPOOL_MOST_COLUMNS = 1000 };

/* All zeroes is a closed one. */
typedef struct spool {
    FILE *inlet; /* for ncurses */
    int outlet;
    output terminal;
    buffer backlog;
} spool;

/* Leads to standard output. Returns 0 or PARLOR_EFAIL. */
int spool_open(spool *s, parlor_error *error);
void spool_close(spool *s);

/* Sends as much as can go without waiting. The rest is in `backlog`. */
void spool_send(spool *s);

/* The same, with `text` after what has been written so far. */
void spool_send_text(spool *s, const char *text);

/* Forgets all that has not been sent. */
void spool_discard(spool *s);

#endif
