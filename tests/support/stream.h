/* A conversation in lines, over a child's pipes or a loopback socket. Every wait has a deadline. */
#ifndef SUPPORT_STREAM_H
#define SUPPORT_STREAM_H

#include "kit/base/json.h"

typedef struct stream {
    int from;
    int to; /* the same as `from` on a socket; -1 once closed */
    buffer unread;
    bool ended;
} stream;

NEVER_NULL stream *stream_open(int from, int to);

/* Sends bytes as they are. It reads meanwhile, so any amount can be sent without a deadlock. */
void stream_write(stream *s, const char *bytes, size_t length);

/* Sends a line, adding the newline. */
void stream_say(stream *s, const char *command);

/* The next line, without its newline; NULL at the end. */
const char *stream_line(stream *s);

/* The next event other than a `ping`. */
NEVER_NULL json_t *stream_event(stream *s);

/* The same, and it must have this name. */
NEVER_NULL json_t *stream_expect(stream *s, const char *name);

/* Says a command and expects the answer. */
NEVER_NULL json_t *stream_ask(stream *s, const char *command, const char *name);

/* Everything up to the end of the first line that has `part` in it. */
NEVER_NULL const char *stream_until(stream *s, const char *part);

/* Whether `part` is in what is unread, after waiting for more for that long at most. */
bool stream_has(stream *s, const char *part, int milliseconds);

/* Everything until the other side closes. */
NEVER_NULL const char *stream_rest(stream *s);

/* Closes only the sending side. */
void stream_finish(stream *s);
void stream_close(stream *s);

/* `where` is HOST:PORT. A `receive_buffer` other than 0 caps what the kernel holds unread. */
NEVER_NULL stream *stream_connect(const char *where, int receive_buffer);

/* A loopback port for a test to play the host on. */
typedef struct listener {
    int fd;
    const char *address;
} listener;

listener listener_open(void);
NEVER_NULL stream *listener_accept(listener from);

#endif
