#include "support/web.h"

#include <poll.h>
#include <unistd.h>

enum {
    TEXT = 0x81,
    BINARY = 0x82,
    CLOSE = 0x88,
    PING = 0x89,
    PONG = 0x8A,
    MASKED = 0x80,
    TWO_BYTES = 126
};

const char *between(const char *text, const char *before, const char *after) {
    assert_contains(text, before);
    const char *start = strstr(text, before) + strlen(before);
    assert_contains(start, after);
    return textf("%.*s", (int)(strstr(start, after) - start), start);
}

const char *web_site(const process *server) {
    return between(process_announced(server, "web: "), "http://", "/");
}

const char *web_exchange(const char *site, const char *request) {
    stream *s = stream_connect(site, 0);
    stream_write(s, request, strlen(request));
    const char *response = stream_rest(s);
    stream_close(s);
    return response;
}

const char *web_get(const char *site, const char *path, const char *headers) {
    return web_exchange(site, textf("GET %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n%s\r\n",
                                    path, site, headers));
}

const char *web_post(const char *site, const char *headers, const char *form) {
    return web_exchange(site,
                        textf("POST /basic HTTP/1.1\r\nHost: %s\r\nContent-Length: %zu\r\n%s\r\n%s",
                              site, strlen(form), headers, form));
}

const char *upgrade_request(const char *site, const char *path, const char *headers) {
    return textf(
        "GET %s HTTP/1.1\r\nHost: %s\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n%s\r\n",
        path, site, headers);
}

static const unsigned char *peek(stream *s, size_t length) {
    while (s->unread.length < length) {
        char bytes[4096];
        if (poll(&(struct pollfd){s->from, POLLIN, 0}, 1, PATIENCE_MILLISECONDS) != 1)
            ck_abort_msg("no message came");
        ssize_t count = read(s->from, bytes, sizeof bytes);
        if (count <= 0)
            ck_abort_msg("the WebSocket closed");
        buffer_append(&s->unread, bytes, (size_t)count);
    }
    return (const unsigned char *)buffer_text(&s->unread);
}

/* The mask is all zeroes. */
static void send_message(stream *tab, unsigned char kind, const char *text) {
    size_t length = strlen(text);
    ck_assert_uint_le(length, UINT16_MAX);
    unsigned char head[8] = {kind, (unsigned char)(MASKED | MIN(length, TWO_BYTES))};
    if (length >= TWO_BYTES) {
        head[2] = (unsigned char)(length >> 8);
        head[3] = (unsigned char)length;
    }
    buffer message = {0};
    buffer_append(&message, (const char *)head, length >= TWO_BYTES ? 8 : 6);
    buffer_add(&message, text);
    stream_write(tab, buffer_text(&message), message.length);
    buffer_free(&message);
}

/* Returns the kind of the next frame. A ping is answered, as in a browser. */
static int next_frame(stream *tab, const char **payload) {
    int kind = peek(tab, 2)[0];
    size_t length = peek(tab, 2)[1];
    size_t head = length < TWO_BYTES ? 2 : length == TWO_BYTES ? 4 : 10;
    if (head > 2)
        length = 0;
    for (size_t i = 2; i < head; i++)
        length = length << 8 | peek(tab, head)[i];
    *payload = textf("%.*s", (int)length, peek(tab, head + length) + head);
    buffer_consume(&tab->unread, head + length);
    if (kind == PING)
        send_message(tab, PONG, *payload);
    return kind;
}

json_t *tab_await(stream *tab, const char *name) {
    double began = now_milliseconds();
    for (const char *text = "";;) {
        if (now_milliseconds() - began > 2 * PATIENCE_MILLISECONDS) /* pings would go on for ever */
            ck_abort_msg("no %s came", name);
        json_t *message = next_frame(tab, &text) == TEXT ? parse_json(text) : NULL;
        if (str_equal(json_text_at(message, "event"), name))
            return message;
    }
}

static bool has_whole_frame(const stream *tab) {
    const unsigned char *bytes = (const unsigned char *)buffer_text(&tab->unread);
    size_t length = tab->unread.length < 2 ? 0 : bytes[1];
    size_t head = length < TWO_BYTES ? 2 : length == TWO_BYTES ? 4 : 10;
    if (head > 2)
        length = 0;
    for (size_t i = 2; i < MIN(head, tab->unread.length); i++)
        length = length << 8 | bytes[i];
    return tab->unread.length >= head + length;
}

json_t *tab_take(stream *tab) {
    for (const char *text; has_whole_frame(tab);)
        if (next_frame(tab, &text) == TEXT)
            return parse_json(text);
    return NULL;
}

void tab_answer_ping(stream *tab) {
    for (const char *payload; next_frame(tab, &payload) != PING;)
        continue;
}

int tab_await_close(stream *tab) {
    const char *payload;
    while (next_frame(tab, &payload) != CLOSE)
        continue;
    ck_assert_uint_ge(strlen(payload), 2);
    return (unsigned char)payload[0] << 8 | (unsigned char)payload[1];
}

void tab_send_ping(stream *tab) {
    send_message(tab, PING, "there?");
}

stream *tab_connect(const char *site, const char *path) {
    return tab_connect_with_window(site, path, 4096);
}

stream *tab_connect_with_window(const char *site, const char *path, int receive_buffer) {
    return tab_upgrade(stream_connect(site, receive_buffer),
                       upgrade_request(site, path, textf("Origin: http://%s\r\n", site)));
}

stream *tab_upgrade(stream *tab, const char *request) {
    stream_write(tab, request, strlen(request));
    assert_status((const char *)peek(tab, 12), 101);
    while (memcmp(peek(tab, 4), "\r\n\r\n", 4) != 0)
        buffer_consume(&tab->unread, 1);
    buffer_consume(&tab->unread, 4);
    tab_await(tab, "hello");
    tab_await(tab, "table");
    return tab;
}

void tab_say(stream *tab, const char *command) {
    send_message(tab, TEXT, command);
}

void tab_upload(stream *tab, const char *name, const char *log) {
    tab_say(tab, textf("upload %s", name));
    send_message(tab, BINARY, log);
}

json_t *tab_ask(stream *tab, const char *command, const char *name) {
    tab_say(tab, command);
    return tab_await(tab, name);
}
