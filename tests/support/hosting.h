/* A `parlor serve` and its guests. */
#ifndef SUPPORT_HOSTING_H
#define SUPPORT_HOSTING_H

#include "support/test.h"

/* SERVE(NULL), or SERVE("--hold", "1"): on a free port, TCP only. */
#define SERVE(...) START("serve", "--frontend", "spectator", "--listen", "0", __VA_ARGS__)

/* The same with a clock that let_time_pass can move. */
#define SERVE_WITH_CLOCK(...) SERVE("--frontend", PARLOR_TEST_PLUGINS "/clockwork.so", __VA_ARGS__)

void let_time_pass(const process *server, int seconds);

typedef struct guest {
    stream *io;
    const char *table;
    const char *token;
} guest;

/* Connected, greeted and named. */
guest guest_arrive(const process *server, const char *name);

/* Gives a command that is answered with a seat, and notes it. Returns that reply. */
NEVER_NULL json_t *guest_sit(guest *g, const char *command);

/* Seats "ada" as X and "bob" as O, and reads up to the `start`. */
void guests_pair(const process *server, guest *x, guest *o);

/* Each makes its next moves in turn, X first, as "1 4 2"; both read each event. */
void guests_play(guest *x, guest *o, const char *moves);

/* Reads past other lines to the next event of this name. */
NEVER_NULL json_t *next_named(stream *s, const char *name);

/* The code of the error that a command gets. */
NEVER_NULL const char *refusal_of(stream *s, const char *command);

/* All the hosted logs, oldest first. */
NEVER_NULL const char *hosted_logs(void);

#endif
