#include "socket/frame.h"

#include <libwebsockets.h>
#include <stdlib.h>
#include <string.h>

frame *frame_of_text(const char *text, size_t length) {
    if (length && text[length - 1] == '\n')
        length--;
    frame *f = mem_alloc(1, sizeof *f + LWS_PRE + length);
    f->holders = 1;
    f->length = length;
    memcpy(f->padded + LWS_PRE, text, length);
    return f;
}

frame *frame_of_json(json_t *message) {
    buffer text = {0};
    json_add_line(&text, message, 0);
    frame *f = frame_of_text(buffer_text(&text), text.length);
    buffer_free(&text);
    return f;
}

frame *frame_hold(frame *f) {
    f->holders++;
    return f;
}

void frame_release(frame *f) {
    if (f && --f->holders == 0)
        free(f);
}

bool frames_equal(const frame *a, const frame *b) {
    return a && b && a->length == b->length &&
           memcmp(a->padded + LWS_PRE, b->padded + LWS_PRE, a->length) == 0;
}

bool frame_send(frame *f, struct lws *wsi) {
    return lws_write(wsi, f->padded + LWS_PRE, f->length, LWS_WRITE_TEXT) >= 0;
}

void backlog_push(backlog *b, frame *f) {
    b->bytes += f->length;
    buffer_append(&b->pointers, (const char *)&f, sizeof(frame *));
}

frame *backlog_pop(backlog *b) {
    if (!b->pointers.length)
        return NULL;
    frame *f;
    memcpy((void *)&f, buffer_text(&b->pointers), sizeof(frame *));
    buffer_consume(&b->pointers, sizeof(frame *));
    b->bytes -= f->length;
    return f;
}

size_t backlog_thin(backlog *b) {
    backlog kept = {0};
    size_t dropped = 0;
    for (frame *f; (f = backlog_pop(b));) {
        dropped += f->skippable;
        if (f->skippable)
            frame_release(f);
        else
            backlog_push(&kept, f);
    }
    buffer_free(&b->pointers);
    *b = kept;
    return dropped;
}

void backlog_free(backlog *b) {
    for (frame *f; (f = backlog_pop(b));)
        frame_release(f);
    buffer_free(&b->pointers);
}
