/* A client on standard input and output: lines in, one at a time, and whatever its owner makes of
 * the events out. A reader that falls behind holds up its own commands, never the loop. */
#ifndef KIT_CONSOLE_H
#define KIT_CONSOLE_H

#include "kit/io/input.h"
#include "kit/io/output.h"

#include <parlor/service.h>

typedef struct console console;

typedef struct console_style {
    /* Appends to `c->output`. */
    void (*show)(console *c, const parlor_event *event);
    /* May be NULL. Returns true if it has dealt with the line, which is then not submitted. */
    bool (*intercept)(console *c, const line *typed);
} console_style;

struct console {
    const parlor_host *host;
    const console_style *style;
    parlor_client *client;
    const parlor_table *table;
    buffer output;
    char drills[48]; /* under `parlor drill`, the command that asks a question; else "" */

    handles handles;
    input input;
    output destination;
    uv_prepare_t flush;
    uv_poll_t writable;
    uv_timer_t patience;
    bool pollable;
    bool ready;    /* every command so far has been answered */
    bool behind;   /* the reader has yet to take what was written */
    bool holding;  /* so much of it that the table waits */
    bool is_asked; /* a drill's question is open, so a move answers it */
    bool broken;
    bool leaving;
};

/* Allocates `size` bytes that begin with a console; console_stop frees them. */
console *console_start(const parlor_host *host, const console_style *style, size_t size);

/* Gives a command in place of an intercepted line. */
void console_submit(console *c, const char *command, size_t length);

/* A service's `stop`. */
void console_stop(void *instance);

#endif
