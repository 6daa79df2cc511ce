/* What a connection has yet to be sent: its own lines, then its channel from its cursor on. */
#include "spectator.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

/* Less than this is copied when a connection leaves its channel; more is read out where it is. */
enum { WORTH_SHARING = 16384 };

static size_t unread(const outbox *o) {
    if (!o->channel)
        return 0;
    return (o->draining ? o->until : channel_end(o->channel)) - o->cursor;
}

static void take_unread(outbox *o, size_t length) {
    if (o->channel && length)
        buffer_append(&o->own, channel_from(o->channel, o->cursor), length);
    o->cursor += length;
}

static void drop_channel(connection *c) {
    outbox *o = &c->outbox;
    if (o->channel)
        TAILQ_REMOVE(&o->channel->readers, c, in_channel);
    if (o->later.length)
        buffer_append(&o->own, buffer_text(&o->later), o->later.length);
    buffer_free(&o->later);
    o->channel = NULL;
    o->draining = false;
}

buffer *outbox_end(connection *c) {
    outbox *o = &c->outbox;
    if (o->draining)
        return &o->later;
    take_unread(o, unread(o));
    return &o->own;
}

void outbox_leave(connection *c) {
    outbox *o = &c->outbox;
    if (!o->draining && unread(o) > WORTH_SHARING) {
        o->until = channel_end(o->channel);
        o->draining = true;
    } else if (!o->draining) {
        take_unread(o, unread(o));
        drop_channel(c);
    }
}

void outbox_follow(connection *c, channel *ch) {
    outbox *o = &c->outbox;
    take_unread(o, unread(o));
    drop_channel(c);
    o->channel = ch;
    o->cursor = channel_end(ch);
    TAILQ_INSERT_TAIL(&ch->readers, c, in_channel);
}

bool outbox_is_empty(const connection *c) {
    return !c->outbox.own.length && !unread(&c->outbox);
}

bool outbox_is_overrun(const connection *c) {
    return c->outbox.channel && channel_end(c->outbox.channel) - c->outbox.cursor > MOST_BEHIND;
}

/* The line under way is completed, so that the reader only ever gets whole ones. */
uint64_t outbox_skip(connection *c) {
    outbox *o = &c->outbox;
    take_unread(o, strcspn(channel_from(o->channel, o->cursor), "\n") + 1);
    const char *separator = c->as_text ? "\n\n" : "\n";
    uint64_t missed = 0;
    for (const char *rest = channel_from(o->channel, o->cursor); (rest = strstr(rest, separator));
         rest++)
        missed++;
    drop_channel(c);
    return missed;
}

bool outbox_send(connection *c) {
    outbox *o = &c->outbox;
    struct iovec parts[2] = {{(char *)buffer_text(&o->own), o->own.length}, {NULL, unread(o)}};
    size_t total = parts[0].iov_len + parts[1].iov_len;
    if (!total)
        return true;
    if (o->channel)
        parts[1].iov_base = (char *)channel_from(o->channel, o->cursor);
    ssize_t sent = o->own.length
                       ? sendmsg(c->fd, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, 0)
                       : send(c->fd, parts[1].iov_base, total, 0);
    c->blocked = sent < (ssize_t)total;
    if (sent < 0)
        return errno == EAGAIN || errno == EINTR;
    size_t own = MIN((size_t)sent, o->own.length);
    o->cursor += (size_t)sent - own;
    c->active_at = uv_now(c->poll.loop);
    if (own == o->own.length)
        buffer_free(&o->own);
    else
        buffer_consume(&o->own, own);
    if (!o->draining || o->cursor < o->until)
        return true;
    drop_channel(c);
    return outbox_send(c);
}

void outbox_free(connection *c) {
    drop_channel(c);
    buffer_free(&c->outbox.own);
}
