#include "http/response.h"

#include "web.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { READER_SECONDS = 30 };

static const char *phrase_of(int status) {
    static const struct {
        int status;
        const char *phrase;
    } phrases[] = {{200, "OK"},
                   {302, "Found"},
                   {304, "Not Modified"},
                   {400, "Bad Request"},
                   {403, "Forbidden"},
                   {404, "Not Found"},
                   {405, "Method Not Allowed"},
                   {408, "Request Timeout"},
                   {411, "Length Required"},
                   {413, "Content Too Large"},
                   {429, "Too Many Requests"},
                   {431, "Request Header Fields Too Large"},
                   {503, "Service Unavailable"}};
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (phrases[i].status == status)
            return phrases[i].phrase;
    return "";
}

/* The names are English in any locale. */
static void add_date(buffer *out) {
    static const char days[] = "SunMonTueWedThuFriSat";
    static const char months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    struct tm now;
    if (gmtime_r(&(time_t){time(NULL)}, &now))
        buffer_print(out, "Date: %.3s, %02d %.3s %d %02d:%02d:%02d GMT\r\n",
                     &days[3 * (size_t)now.tm_wday], now.tm_mday, &months[3 * (size_t)now.tm_mon],
                     now.tm_year + 1900, now.tm_hour, now.tm_min, now.tm_sec);
}

static void add_head(buffer *out, const response *r, bool persists) {
    static const char *const terms[] = {[CACHE_NEVER] = "no-store",
                                        [CACHE_AND_ASK] = "no-cache",
                                        [CACHE_FOR_EVER] = "max-age=31536000, immutable"};
    buffer_print(out, "HTTP/1.1 %d %s\r\n", r->status, phrase_of(r->status));
    add_date(out);
    if (r->status != 304)
        buffer_print(out, "Content-Type: %s; charset=utf-8\r\nContent-Length: %zu\r\n", r->type,
                     r->length);
    buffer_print(out,
                 "%s"
                 "Cache-Control: %s\r\n"
                 "Content-Security-Policy: default-src 'none'; script-src 'self'; "
                 "style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; "
                 "base-uri 'none'; frame-ancestors 'none'\r\n"
                 "Cross-Origin-Resource-Policy: same-origin\r\n"
                 "Referrer-Policy: same-origin\r\n"
                 "X-Content-Type-Options: nosniff\r\n"
                 "X-Frame-Options: DENY\r\n"
                 "%s\r\n",
                 persists ? "" : "Connection: close\r\n", terms[r->kept],
                 r->headers ? r->headers : "");
}

static response refusal(int status, const char *why) {
    return (response){.status = status, .type = "text/plain", .body = why, .length = strlen(why)};
}

void http_add_refusal(buffer *out, int status, const char *why) {
    response r = refusal(status, why);
    add_head(out, &r, false);
    buffer_add(out, why);
}

void http_header(const connection *c, enum lws_token_indexes name, char value[MOST_HEAD]) {
    if (lws_hdr_copy(c->wsi, value, MOST_HEAD, name) <= 0)
        value[0] = '\0';
}

static bool ends_in_link(const buffer *html) {
    static const char *const names[] = {" href=\"", " src=\"", " action=\"", " content=\""};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t length = strlen(names[i]);
        if (html->length >= length &&
            str_equal(buffer_text(html) + html->length - length, names[i]))
            return true;
    }
    return false;
}

/* Text from guests has its quotation marks escaped, so only our own attributes can match. */
static void add_with_prefix(buffer *out, const response *html, const char *prefix) {
    for (size_t i = 0; i < html->length; i++) {
        if (html->body[i] == '/' && ends_in_link(out))
            buffer_add(out, prefix);
        buffer_append(out, &html->body[i], 1);
    }
}

bool http_rewrites(const connection *c, const char *type) {
    return *c->web->origin_check.prefix && str_equal(type, "text/html");
}

void http_respond(connection *c, const response *r) {
    response sent = *r;
    buffer rewritten = {0};
    if (r->body && http_rewrites(c, r->type)) {
        add_with_prefix(&rewritten, r, c->web->origin_check.prefix);
        sent.body = buffer_text(&rewritten);
        sent.length = rewritten.length;
    }
    c->answered = true;
    add_head(&c->output, &sent, c->persists);
    if (sent.body && !c->head_only && sent.status != 304)
        buffer_append(&c->output, sent.body, sent.length);
    buffer_free(&rewritten);
    lws_callback_on_writable(c->wsi);
}

void http_respond_with_file(connection *c, const response *r, int fd) {
    c->file = fd;
    c->file_left = c->head_only ? 0 : r->length;
    http_respond(c, r);
}

/* Browsers from before HTTP/1.1 do not know 303, and all of them follow a 302 with GET. */
void http_redirect(connection *c, const char *path) {
    char *location = str_format("Location: %s%s\r\n", c->web->origin_check.prefix, path);
    http_respond(c, &(response){.status = 302, .type = "text/plain", .headers = location});
    free(location);
}

void http_refuse(connection *c, int status, const char *why) {
    response r = refusal(status, why);
    http_respond(c, &r);
}

static ssize_t next_piece(connection *c, unsigned char piece[SEND_PIECE]) {
    size_t length = MIN(c->output.length, SEND_PIECE);
    if (length) {
        memcpy(piece, buffer_text(&c->output), length);
        buffer_consume(&c->output, length);
        return (ssize_t)length;
    }
    ssize_t count = c->file_left ? read(c->file, piece, MIN(c->file_left, SEND_PIECE)) : 0;
    c->file_left -= (size_t)MAX(count, 0);
    return count;
}

/* libwebsockets cannot give a socket back, so a copy of it is kept. When the library drops a
 * connection that has timed out, it closes its own descriptor without shutting the socket down. */
static bool keep_socket(connection *c) {
    c->kept_socket = fcntl(lws_get_socket_fd(c->wsi), F_DUPFD_CLOEXEC, 0);
    if (c->kept_socket >= 0)
        lws_set_timeout(c->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
    return c->kept_socket >= 0;
}

bool http_send_some(connection *c) {
    if (!c->answered || c->kept_socket >= 0)
        return true;
    unsigned char padded[LWS_PRE + SEND_PIECE];
    ssize_t length = next_piece(c, padded + LWS_PRE);
    if (!length && !c->file_left && c->persists)
        return keep_socket(c);
    if (length <= 0 || lws_write(c->wsi, padded + LWS_PRE, (size_t)length, LWS_WRITE_HTTP) < 0)
        return false;
    lws_set_timeout(c->wsi, PENDING_TIMEOUT_USER_OK, READER_SECONDS);
    lws_callback_on_writable(c->wsi);
    return true;
}
