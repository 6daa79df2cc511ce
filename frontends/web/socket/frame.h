/* A message to pages, made into a WebSocket frame once and counted by those who have yet to send
 * it. */
#ifndef WEB_FRAME_H
#define WEB_FRAME_H

#include "kit/base/json.h"

struct lws;

typedef struct frame {
    size_t holders;
    size_t length;         /* with the header */
    bool skippable;        /* a fresh `state` makes up for it */
    unsigned char bytes[]; /* after the padding that libwebsockets asks for */
} frame;

NEVER_NULL frame *frame_of_text(const char *text, size_t length);

/* The same, but shared with `*last` if that has this text. Otherwise it takes `*last`'s place. */
NEVER_NULL frame *frame_reused(frame **last, const char *text, size_t length);

/* Releases `message`. */
NEVER_NULL frame *frame_of_json(json_t *message);

/* What a browser answers with a pong, unseen by its page. */
NEVER_NULL frame *frame_of_ping(void);

NEVER_NULL frame *frame_hold(frame *f);

/* Releases `*f`, which may be NULL, and makes it so. */
void frame_drop(frame **f);

/* The frames that one tab has yet to send. All zeroes is an empty one. */
typedef struct backlog {
    buffer pointers;
    size_t bytes;
} backlog;

/* Takes over one hold on `f`. */
void backlog_push(backlog *b, frame *f);

/* Writes the oldest frames in one call. What the socket does not take, libwebsockets keeps.
 * Returns false if the peer has gone. */
bool backlog_send_some(backlog *b, struct lws *wsi);

/* Drops the skippable frames and counts them. */
size_t backlog_thin(backlog *b);

void backlog_free(backlog *b);

#endif
