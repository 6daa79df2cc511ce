/* A message to pages, encoded once and counted by those who have yet to send it. */
#ifndef WEB_FRAME_H
#define WEB_FRAME_H

#include "kit/base/json.h"

struct lws;

typedef struct frame {
    size_t holders;
    size_t length;
    bool skippable;         /* a fresh `state` makes up for it */
    unsigned char padded[]; /* libwebsockets writes its header in front of the text */
} frame;

NEVER_NULL frame *frame_of_text(const char *text, size_t length);

/* Releases `message`. */
NEVER_NULL frame *frame_of_json(json_t *message);

NEVER_NULL frame *frame_hold(frame *f);

/* Both take NULL. */
void frame_release(frame *f);
bool frames_equal(const frame *a, const frame *b);

bool frame_send(frame *f, struct lws *wsi);

/* The frames that one tab has yet to send. All zeroes is an empty one. */
typedef struct backlog {
    buffer pointers;
    size_t bytes;
} backlog;

/* Takes over one hold on `f`. */
void backlog_push(backlog *b, frame *f);

/* The oldest, which the caller releases; or NULL. */
frame *backlog_pop(backlog *b);

/* Drops the skippable frames and counts them. */
size_t backlog_thin(backlog *b);

void backlog_free(backlog *b);

#endif
