#include "socket/frame.h"

#include "http/response.h"

#include <stdlib.h>
#include <string.h>

/* The first two bytes of a frame, as RFC 6455 has them. */
enum { WHOLE_TEXT = 0x81, PING = 0x89, LENGTH_IN_TWO = 126, LENGTH_IN_EIGHT = 127 };

static size_t length_digits(size_t length) {
    return length < LENGTH_IN_TWO ? 0 : length <= UINT16_MAX ? 2 : 8;
}

static size_t without_newline(const char *text, size_t length) {
    return length - (length && text[length - 1] == '\n');
}

static frame *frame_of(unsigned char kind, const char *payload, size_t length) {
    size_t digits = length_digits(length);
    frame *f = mem_resize(NULL, 1, sizeof *f + LWS_PRE + 2 + digits + length);
    *f = (frame){.holders = 1, .length = 2 + digits + length};
    unsigned char *next = f->bytes + LWS_PRE;
    *next++ = kind;
    *next++ = !digits ? (unsigned char)length : digits == 2 ? LENGTH_IN_TWO : LENGTH_IN_EIGHT;
    while (digits--)
        *next++ = (unsigned char)((uint64_t)length >> 8 * digits);
    memcpy(next, payload, length);
    return f;
}

frame *frame_of_text(const char *text, size_t length) {
    return frame_of(WHOLE_TEXT, text, without_newline(text, length));
}

frame *frame_reused(frame **last, const char *text, size_t length) {
    size_t payload = without_newline(text, length), header = 2 + length_digits(payload);
    if (!*last || (*last)->length != header + payload ||
        memcmp((*last)->bytes + LWS_PRE + header, text, payload) != 0) {
        frame_drop(last);
        *last = frame_of(WHOLE_TEXT, text, payload);
    }
    return frame_hold(*last);
}

frame *frame_of_json(json_t *message) {
    buffer text = {0};
    json_add_line(&text, message, 0);
    frame *f = frame_of_text(buffer_text(&text), text.length);
    buffer_free(&text);
    return f;
}

/* libwebsockets does not report an empty pong. */
frame *frame_of_ping(void) {
    return frame_of(PING, "?", 1);
}

frame *frame_hold(frame *f) {
    f->holders++;
    return f;
}

void frame_drop(frame **f) {
    if (*f && --(*f)->holders == 0)
        free(*f);
    *f = NULL;
}

void backlog_push(backlog *b, frame *f) {
    b->bytes += f->length;
    buffer_append(&b->pointers, (const char *)&f, sizeof(frame *));
}

static frame *oldest(const backlog *b) {
    frame *f = NULL;
    if (b->pointers.length)
        memcpy((void *)&f, buffer_text(&b->pointers), sizeof(frame *));
    return f;
}

static void drop_oldest(backlog *b) {
    frame *f = oldest(b);
    buffer_consume(&b->pointers, sizeof(frame *));
    b->bytes -= f->length;
    frame_drop(&f);
}

/* LWS_WRITE_HTTP sends bytes as they are. Only whole frames are handed over, since the library puts
 * its own pongs between one call's bytes and the next's. */
bool backlog_send_some(backlog *b, struct lws *wsi) {
    unsigned char padded[LWS_PRE + SEND_PIECE];
    size_t length = 0;
    frame *f;
    for (; (f = oldest(b)) && length + f->length <= SEND_PIECE; drop_oldest(b)) {
        memcpy(padded + LWS_PRE + length, f->bytes + LWS_PRE, f->length);
        length += f->length;
    }
    if (length || !f)
        return lws_write(wsi, padded + LWS_PRE, length, LWS_WRITE_HTTP) >= 0;
    bool alive = lws_write(wsi, f->bytes + LWS_PRE, f->length, LWS_WRITE_HTTP) >= 0;
    drop_oldest(b);
    return alive;
}

size_t backlog_thin(backlog *b) {
    backlog kept = {0};
    size_t dropped = 0;
    for (frame *f; (f = oldest(b)); drop_oldest(b)) {
        if (f->skippable)
            dropped++;
        else
            backlog_push(&kept, frame_hold(f));
    }
    buffer_free(&b->pointers);
    *b = kept;
    return dropped;
}

void backlog_free(backlog *b) {
    while (oldest(b))
        drop_oldest(b);
    buffer_free(&b->pointers);
}
