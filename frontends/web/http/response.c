#include "http/response.h"

#include <string.h>
#include <unistd.h>

enum { READER_SECONDS = 30 };

static const char *phrase_of(int status) {
    static const struct {
        int status;
        const char *phrase;
    } phrases[] = {{200, "OK"},
                   {302, "Found"},
                   {400, "Bad Request"},
                   {403, "Forbidden"},
                   {404, "Not Found"},
                   {405, "Method Not Allowed"},
                   {408, "Request Timeout"},
                   {411, "Length Required"},
                   {413, "Content Too Large"},
                   {431, "Request Header Fields Too Large"},
                   {503, "Service Unavailable"}};
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (phrases[i].status == status)
            return phrases[i].phrase;
    return "";
}

static void add_head(buffer *out, const response *r) {
    buffer_print(out,
                 "HTTP/1.1 %d %s\r\n"
                 "Content-Type: %s; charset=utf-8\r\n"
                 "Content-Length: %zu\r\n"
                 "Connection: close\r\n"
                 "Cache-Control: no-store\r\n"
                 "Content-Security-Policy: default-src 'none'; script-src 'self'; "
                 "style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; "
                 "base-uri 'none'; frame-ancestors 'none'\r\n"
                 "Cross-Origin-Resource-Policy: same-origin\r\n"
                 "Referrer-Policy: same-origin\r\n"
                 "X-Content-Type-Options: nosniff\r\n"
                 "X-Frame-Options: DENY\r\n"
                 "%s\r\n",
                 r->status, phrase_of(r->status), r->type, r->length, r->headers ? r->headers : "");
}

static response refusal(int status, const char *why) {
    return (response){status, "text/plain", status == 405 ? "Allow: GET, HEAD\r\n" : NULL, why,
                      strlen(why)};
}

void http_add_refusal(buffer *out, int status, const char *why) {
    response r = refusal(status, why);
    add_head(out, &r);
    buffer_add(out, why);
}

void http_header(const connection *c, enum lws_token_indexes name, char value[MOST_HEAD]) {
    if (lws_hdr_copy(c->wsi, value, MOST_HEAD, name) <= 0)
        value[0] = '\0';
}

void http_respond(connection *c, const response *r) {
    c->answered = true;
    add_head(&c->output, r);
    if (r->body && !c->head_only)
        buffer_append(&c->output, r->body, r->length);
    lws_callback_on_writable(c->wsi);
}

void http_respond_with_file(connection *c, const response *r, int fd) {
    c->file = fd;
    c->file_left = c->head_only ? 0 : r->length;
    http_respond(c, r);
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

bool http_send_some(connection *c) {
    if (!c->answered)
        return true;
    unsigned char padded[LWS_PRE + SEND_PIECE];
    ssize_t length = next_piece(c, padded + LWS_PRE);
    if (length <= 0 || lws_write(c->wsi, padded + LWS_PRE, (size_t)length, LWS_WRITE_HTTP) < 0)
        return false;
    lws_set_timeout(c->wsi, PENDING_TIMEOUT_USER_OK, READER_SECONDS);
    lws_callback_on_writable(c->wsi);
    return true;
}
