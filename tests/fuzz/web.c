/* One connection to the real web plugin, on loopback. The first byte holds flags, and the rest is
 * the request, in which "$t" stands for the form's token and "$n" for the length of the body. */
#include "support/stage.h"

#include "kit/base/lines.h"

#include <arpa/inet.h>
#include <errno.h>
#include <poll.h>

#define SECRET "not for browsers"
#define COOKIE "Cookie: parlor=0123456789abcdef0123456789abcdef\r\n"

enum {
    SERVING = 1,
    FOREIGN_HOST = 2,   /* a header is put in after the first line */
    FOREIGN_ORIGIN = 4, /* likewise */
    FRAMED = 8, /* each line of the body is a WebSocket message, binary if it begins with { */
};

/* A start costs a hundred requests' time, so a site serves this many before it is stopped. */
enum { LIFETIME = 200, QUIET_TURNS = 4, MOST_TURNS = 400, TOKEN = 64 };

typedef struct site {
    stage stage;
    int served;
    char token[TOKEN + 1];
} site;

static site sites[2];

static int dial(const site *s) {
    struct sockaddr_in to = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)strtoul(strrchr(s->stage.site, ':') + 1, NULL, 10)),
        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    /* The fuzzer's alarm may interrupt this, and the connection is made all the same. */
    REQUIRE(fd >= 0 && (connect(fd, (struct sockaddr *)&to, sizeof to) == 0 || errno == EINTR));
    return fd;
}

/* Returns true once the server has closed the connection. */
static bool receive(int fd, buffer *response) {
    char bytes[16384];
    ssize_t count;
    while ((count = recv(fd, bytes, sizeof bytes, MSG_DONTWAIT)) > 0)
        buffer_append(response, bytes, (size_t)count);
    return count == 0 || errno != EAGAIN;
}

/* Half a request gets no answer, so this waits only for as long as the loop has work. */
static bool settle(site *s, int fd, buffer *response) {
    uv_loop_t *loop = &s->stage.core->loop;
    for (int turn = 0, quiet = 0; turn < MOST_TURNS && quiet < QUIET_TURNS; turn++) {
        uv_run(loop, UV_RUN_NOWAIT);
        if (receive(fd, response))
            return true;
        bool busy = !uv_backend_timeout(loop) ||
                    poll(&(struct pollfd){uv_backend_fd(loop), POLLIN, 0}, 1, 0) > 0;
        quiet = busy ? 0 : quiet + 1;
    }
    return false;
}

static void fetch_token(site *s) {
    static const char request[] = "GET /basic HTTP/1.0\r\nHost: localhost\r\n" COOKIE "\r\n";
    static const char field[] = "name=\"token\" value=\"";
    buffer page = {0};
    int fd = dial(s);
    REQUIRE(send(fd, request, strlen(request), 0) > 0);
    TURN_UNTIL(&s->stage, receive(fd, &page));
    close_abruptly(fd);
    const char *token = strstr(buffer_text(&page), field);
    REQUIRE_OF(buffer_text(&page), token);
    PRINT(s->token, "%s", token + strlen(field));
    buffer_free(&page);
}

static void site_open(site *s, bool serving) {
    fuzz_write("data/parlor/secret.jsonl", SECRET, strlen(SECRET));
    fuzz_write("data/parlor/logs/game.jsonl", "{}\n", 3);
    *s = (site){0};
    stage_open(&s->stage, serving);
    stage_start(&s->stage, "web");
    if (!serving)
        stage_begin_game(&s->stage);
    TURN_UNTIL(&s->stage, *s->stage.site);
    fetch_token(s);
}

/* Whatever it has been through, it must still show a page and stop cleanly. */
static void site_close(site *s) {
    fetch_token(s);
    REQUIRE(stage_close(&s->stage) == 0);
    s->served = 0;
}

static void add_replacing(buffer *out, const char *text, size_t length, const char *mark,
                          const char *value) {
    for (const char *at; (at = memmem(text, length, mark, strlen(mark)));) {
        buffer_append(out, text, (size_t)(at - text));
        buffer_add(out, value);
        length -= (size_t)(at - text) + strlen(mark);
        text = at + strlen(mark);
    }
    buffer_append(out, text, length);
}

/* The mask is all zeroes. In a binary message, a tab stands for a newline. */
static void add_frame(buffer *out, const line *message) {
    bool binary = message->text[0] == '{';
    size_t length = message->length;
    const uint8_t head[8] = {binary ? 0x82 : 0x81, (uint8_t)(0x80 | MIN(length, 126)),
                             (uint8_t)(length < 126 ? 0 : length >> 8),
                             (uint8_t)(length < 126 ? 0 : length)};
    buffer_append(out, (const char *)head, length < 126 ? 6 : 8);
    add_replacing(out, message->text, length, "\t", binary ? "\n" : "\t");
}

static void add_frames(buffer *out, const char *text, size_t length) {
    lines reader = {.limit = UINT16_MAX - 1, .ended = true};
    lines_add(&reader, text, length);
    for (line next; lines_next(&reader, &next);)
        add_frame(out, &next);
    lines_free(&reader);
}

static void add_head(buffer *out, char flags, const char *text, size_t length, size_t body_length) {
    const char *newline = memchr(text, '\n', length);
    size_t first = newline ? (size_t)(newline + 1 - text) : length;
    buffer_append(out, text, first);
    buffer_add(out, flags & FOREIGN_HOST ? "Host: elsewhere.example\r\n" : "");
    buffer_add(out, flags & FOREIGN_ORIGIN ? "Origin: http://elsewhere.example\r\n" : "");
    char number[24];
    PRINT(number, "%zu", body_length);
    add_replacing(out, text + first, length - first, "$n", number);
}

static void check_headers(const char *response, size_t length, bool whole) {
    const char *end = strstr(response, "\r\n\r\n");
    REQUIRE_OF(response, end);
    char *head = str_format("%.*s", (int)(end - response), response);
    REQUIRE_OF(head, strstr(head, "Content-Security-Policy: default-src 'none'") &&
                         strstr(head, "X-Content-Type-Options: nosniff"));
    const char *declared = strstr(head, "Content-Length: ");
    REQUIRE_OF(head, declared);
    size_t body = length - strlen(head) - 4, promised = strtoul(strchr(declared, ' '), NULL, 10);
    /* A body may quote a request, so only its length tells where a further answer begins. The
     * library answers a malformed second request itself, as HTTP/1.0. */
    bool has_body = body && strncmp(end + 4, "HTTP/1.", strlen("HTTP/1.")) != 0;
    if (has_body && body > promised)
        REQUIRE_OF(response, strncmp(end + 4 + promised, "HTTP/1.", strlen("HTTP/1.")) == 0);
    REQUIRE_OF(response, !has_body || !whole || body >= promised);
    REQUIRE_OF(response, !strstr(head, "text/html") || !strstr(end, "<evil"));
    free(head);
}

/* The fuzzer learns the texts that are searched for, and would send this one to have it quoted
 * back. So the search is made in disguise. */
static bool has_secret(const buffer *response) {
    char secret[] = SECRET;
    buffer copy = {0};
    buffer_append(&copy, buffer_text(response), response->length);
    bool found = memmem(memfrob(copy.block, copy.length), copy.length,
                        memfrob(secret, strlen(SECRET)), strlen(SECRET));
    buffer_free(&copy);
    return found;
}

static void check_response(const buffer *response, char flags, bool may_redirect, bool whole) {
    const char *text = buffer_text(response);
    if (!response->length)
        return;
    REQUIRE_OF(text, strncmp(text, "HTTP/1.", 7) == 0 && response->length > 12);
    REQUIRE(!has_secret(response));
    long status = strtol(text + 9, NULL, 10);
    bool is_health = strstr(text, "Content-Length: 3\r\n"); /* "ok", which anyone is told */
    REQUIRE_OF(text, status >= 400 || is_health || !(flags & (FOREIGN_HOST | FOREIGN_ORIGIN)));
    REQUIRE_OF(text, status != 302 || may_redirect);
    if (status == 200 || status == 302)
        check_headers(text, response->length, whole);
}

static void visit(site *s, char flags, const char *text, size_t length) {
    const char *gap = memmem(text, length, "\r\n\r\n", 4);
    size_t head_length = gap ? (size_t)(gap + 4 - text) : length;
    buffer head = {0}, body = {0}, response = {0};
    if (flags & FRAMED)
        add_frames(&body, text + head_length, length - head_length);
    else
        add_replacing(&body, text + head_length, length - head_length, "$t", s->token);
    add_head(&head, flags, text, head_length, body.length);

    int fd = dial(s);
    send(fd, buffer_text(&head), head.length, MSG_DONTWAIT);
    if (flags & FRAMED)
        settle(s, fd, &response);
    send(fd, buffer_text(&body), body.length, MSG_DONTWAIT);
    bool whole = settle(s, fd, &response);
    close_abruptly(fd);
    check_response(&response, flags, memmem(text, length, "$t", 2) || memchr(text, '?', length),
                   whole);
    buffer_free(&head);
    buffer_free(&body);
    buffer_free(&response);
}

void fuzz(const char *text, size_t length) {
    site *s = &sites[*text & SERVING];
    if (!s->served)
        site_open(s, *text & SERVING);
    visit(s, *text, text + 1, length - 1);
    if (++s->served == LIFETIME)
        site_close(s);
}
