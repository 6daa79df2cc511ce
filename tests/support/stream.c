#include "support/test.h"

#include "kit/io/address.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

static void release_stream(void *thing) {
    stream *s = thing;
    stream_close(s);
    buffer_free(&s->unread);
    free(s);
}

stream *stream_open(int from, int to) {
    stream *s = mem_alloc(1, sizeof *s);
    *s = (stream){.from = from, .to = to};
    fcntl(from, F_SETFL, O_NONBLOCK);
    fcntl(to, F_SETFL, O_NONBLOCK);
    return own(s, release_stream);
}

/* Waits until there is more to read, and reads it, or until `writable` is; -1 is never. */
static void exchange(stream *s, int writable) {
    struct pollfd ends[] = {{.fd = s->ended ? -1 : s->from, .events = POLLIN},
                            {.fd = writable, .events = POLLOUT}};
    if (poll(ends, COUNT_OF(ends), PATIENCE_MILLISECONDS) == 0)
        ck_abort_msg("the other side went quiet; unread:\n%.3000s", buffer_text(&s->unread));
    if (!ends[0].revents)
        return;
    char chunk[1 << 16];
    ssize_t length = read(s->from, chunk, sizeof chunk);
    if (length > 0)
        buffer_append(&s->unread, chunk, (size_t)length);
    else if (length == 0 || errno != EAGAIN)
        s->ended = true;
}

void stream_write(stream *s, const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t written = write(s->to, bytes, length);
        if (written >= 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (errno == EAGAIN) {
            exchange(s, s->to);
        } else {
            return; /* it has gone, which the next read will show */
        }
    }
}

void stream_say(stream *s, const char *command) {
    const char *whole = textf("%s\n", command);
    stream_write(s, whole, strlen(whole));
}

static char *take(stream *s, size_t length) {
    char *text = own(mem_alloc(length + 1, 1), free);
    memcpy(text, buffer_text(&s->unread), length);
    buffer_consume(&s->unread, length);
    return text;
}

const char *stream_line(stream *s) {
    for (;; exchange(s, -1)) {
        const char *unread = buffer_text(&s->unread);
        const char *newline = memchr(unread, '\n', s->unread.length);
        if (newline) {
            size_t length = (size_t)(newline - unread);
            char *text = take(s, length + 1);
            text[length] = '\0';
            return text;
        }
        if (s->ended && s->unread.length)
            ck_abort_msg("a line without its end: %.2000s", unread);
        if (s->ended)
            return NULL;
    }
}

json_t *stream_event(stream *s) {
    for (const char *text; (text = stream_line(s));) {
        json_t *event = parse_json(text);
        if (!str_equal(json_text_at(event, "event"), "ping"))
            return event;
    }
    ck_abort_msg("expected an event, but the other side has closed");
}

json_t *stream_expect(stream *s, const char *name) {
    json_t *event = stream_event(s);
    if (!str_equal(json_text_at(event, "event"), name))
        ck_abort_msg("expected %s, got %s", name, json_dumps(event, JSON_COMPACT));
    return event;
}

json_t *stream_ask(stream *s, const char *command, const char *name) {
    stream_say(s, command);
    return stream_expect(s, name);
}

const char *stream_until(stream *s, const char *part) {
    buffer seen = {0};
    for (const char *text; (text = stream_line(s));) {
        buffer_print(&seen, "%s\n", text);
        if (strstr(text, part))
            return own_text(&seen);
    }
    ck_abort_msg("it ended without \"%s\":\n%.3000s", part, buffer_text(&seen));
}

bool stream_has(stream *s, const char *part, int milliseconds) {
    ck_assert_msg(!s->ended, "it ended without \"%s\"", part);
    if (poll(&(struct pollfd){.fd = s->from, .events = POLLIN}, 1, milliseconds) > 0)
        exchange(s, -1);
    return strstr(buffer_text(&s->unread), part);
}

const char *stream_rest(stream *s) {
    while (!s->ended)
        exchange(s, -1);
    return take(s, s->unread.length);
}

void stream_finish(stream *s) {
    if (s->to >= 0 && s->to == s->from)
        shutdown(s->to, SHUT_WR);
    else if (s->to >= 0)
        close(s->to);
    s->to = -1;
}

void stream_close(stream *s) {
    if (s->to >= 0 && s->to != s->from)
        close(s->to);
    if (s->from >= 0)
        close(s->from);
    s->from = s->to = -1;
    s->ended = true;
}

stream *stream_connect(const char *where, int receive_buffer) {
    address parsed = {0};
    parlor_error error;
    ck_assert_msg(address_parse(where, &parsed, &error) == 0, "%s", error.message);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICHOST}, *found;
    ck_assert_int_eq(getaddrinfo(parsed.host, parsed.port, &hints, &found), 0);

    int fd = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (receive_buffer)
        setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &receive_buffer, sizeof receive_buffer);
    if (connect(fd, found->ai_addr, found->ai_addrlen) != 0)
        ck_abort_msg("cannot connect to %s: %s", where, strerror(errno));
    freeaddrinfo(found);
    return stream_open(fd, fd);
}

listener listener_open(void) {
    parlor_error error;
    int fd = address_listen("127.0.0.1:0", "--listen", &error);
    ck_assert_msg(fd >= 0, "%s", error.message);
    char text[ADDRESS_TEXT];
    address_of_socket(fd, text);
    return (listener){fd, textf("%s", text)};
}

stream *listener_accept(listener from) {
    int fd;
    WAIT_UNTIL((fd = accept4(from.fd, NULL, NULL, SOCK_CLOEXEC)) >= 0);
    return stream_open(fd, fd);
}
