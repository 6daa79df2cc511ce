/* What goes to one host is a stream of messages, each its kind, its bytes and END. A payload must
 * be text, so other bytes are written as %XX. The stream is cut into payloads of "FROM SERIAL
 * PIECE", where the serial keeps PostgreSQL from merging equal ones. The pieces of a message are in
 * one transaction, and so no other host's come between them. */
#include "site/post.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { END = '\x1e', LONGEST_PIECE = 7900 };

#define NOTIFY                                                                                     \
    "SELECT FROM (SELECT unnest($1) AS c, unnest($2) AS p) n WHERE pg_notify(c, p) IS NULL"

typedef struct outbox {
    parlor_member to;
    buffer stream;
} outbox;

static void name_channel(parlor_member of, char name[32]) {
    print_into(name, 32, of ? "parlor_%" PRIu64 : "parlor", of);
}

static void on_sent(void *user, const PGresult *rows) {
    pace_done(&((post *)user)->pace);
}

static void send_batch(void *user) {
    post *p = user;
    array channels = {0}, payloads = {0};
    buffer payload = {0};
    for (; p->count; p->count--) {
        outbox *box = &p->outboxes[p->count - 1];
        char channel[32];
        name_channel(box->to, channel);
        for (size_t at = 0; at < box->stream.length; at += LONGEST_PIECE) {
            buffer_clear(&payload);
            buffer_print(&payload, "%" PRIu64 " %" PRIu64 " ", p->self, ++p->serial);
            buffer_append(&payload, buffer_text(&box->stream) + at,
                          MIN(box->stream.length - at, LONGEST_PIECE));
            array_add_word(&channels, channel);
            array_add_text(&payloads, buffer_text(&payload), payload.length);
        }
        buffer_free(&box->stream);
    }
    buffer_free(&payload);
    wire_ask(p->wire, query_of(NOTIFY, "TT", &channels, &payloads), on_sent, p);
}

int post_listen(db_link *l, parlor_member self, parlor_error *error) {
    char channel[32], script[128];
    name_channel(self, channel);
    PRINT(script, "SET synchronous_commit = off; LISTEN parlor; LISTEN %s", channel);
    query sample = query_of(NOTIFY, "TT", &(array){0}, &(array){0});
    int status = link_script(l, script, error) < 0 ? PARLOR_EFAIL : link_prepare(l, &sample, error);
    query_free(&sample);
    return status;
}

static bool is_plain(char byte) {
    return (unsigned char)byte < 0x80 && byte && byte != '%' && byte != END;
}

static void add_message(buffer *stream, post_kind kind, const char *bytes, size_t length) {
    static const char digits[] = "0123456789ABCDEF";
    buffer_append(stream, &(char){(char)kind}, 1);
    for (const char *end = bytes + length; bytes < end;) {
        const char *run = bytes;
        while (bytes < end && is_plain(*bytes))
            bytes++;
        buffer_append(stream, run, (size_t)(bytes - run));
        for (; bytes < end && !is_plain(*bytes); bytes++)
            buffer_append(stream, (char[]){'%', digits[*bytes >> 4 & 15], digits[*bytes & 15]}, 3);
    }
    buffer_append(stream, &(char){END}, 1);
}

static int digit_value(char digit) {
    return digit > '9' ? digit - 'A' + 10 : digit - '0';
}

/* Decodes in place, and leaves a NUL after the bytes. */
static void deliver(post *p, parlor_member from, char *message, const char *end) {
    char *to = message;
    for (const char *at = message; at < end; at++, to++)
        if ((*to = *at) == '%' && end - at > 2) {
            *to = (char)(digit_value(at[1]) * 16 + digit_value(at[2]));
            at += 2;
        }
    *to = '\0';
    if (to > message)
        p->take(p->user, from, (post_kind)*message, message + 1, (size_t)(to - message - 1));
}

/* Leaves what is not yet whole. A taker may send more, or find the host cut off. */
static void deliver_all(post *p, parlor_member from, buffer *pending) {
    buffer stream = *pending;
    parlor_member self = p->self;
    *pending = (buffer){0};
    for (char *at, *end; stream.length && p->self == self &&
                         (end = memchr(at = stream.block + stream.start, END, stream.length));) {
        deliver(p, from, at, end);
        buffer_consume(&stream, (size_t)(end + 1 - at));
    }
    if (stream.length && p->self == self)
        buffer_append(pending, buffer_text(&stream), stream.length);
    buffer_free(&stream);
}

void post_hear(post *p, const char *payload) {
    char *rest;
    parlor_member from = strtoull(payload, &rest, 10);
    const char *piece = *rest ? strchr(rest + 1, ' ') : NULL;
    if (!piece || from == p->self)
        return;
    buffer_add(&p->arriving, piece + 1);
    deliver_all(p, from, &p->arriving);
}

static void deliver_own(uv_idle_t *idle) {
    post *p = idle->data;
    uv_idle_stop(idle);
    deliver_all(p, p->self, &p->own);
}

static buffer *stream_to(post *p, parlor_member to) {
    if (to == p->self) {
        uv_idle_start(&p->idle, deliver_own);
        return &p->own;
    }
    pace_want(&p->pace);
    for (size_t i = 0; i < p->count; i++)
        if (p->outboxes[i].to == to)
            return &p->outboxes[i].stream;
    p->outboxes = mem_grow(p->outboxes, &p->capacity, p->count, sizeof *p->outboxes);
    p->outboxes[p->count].to = to;
    return &p->outboxes[p->count++].stream;
}

void post_send(post *p, parlor_member to, post_kind kind, const char *bytes, size_t length) {
    if (p->wire)
        add_message(stream_to(p, to), kind, bytes, length);
}

void post_attach(post *p, wire *w, parlor_member self) {
    p->wire = w;
    p->self = self;
    p->pace.is_wanted = false;
    while (p->count)
        buffer_free(&p->outboxes[--p->count].stream);
    buffer_free(&p->arriving);
    buffer_free(&p->own);
}

void post_open(post *p, handles *group, post_taker *take, void *user) {
    *p = (post){.take = take, .user = user};
    pace_open(&p->pace, group, send_batch, p);
    handles_idle(group, &p->idle, p);
}

void post_free(post *p) {
    post_attach(p, NULL, 0);
    free(p->outboxes);
}
