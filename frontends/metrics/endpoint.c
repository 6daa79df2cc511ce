#include "endpoint.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_SCRAPES = 16, MOST_HEAD = 8192, PATIENCE_MS = 10000, SEND_BUFFER = 65536 };

typedef struct scrape {
    endpoint *endpoint;
    int fd;
    buffer request, body, answer;
    bool is_working; /* another thread has `body` */
    bool is_over;
    handles handles;
    uv_poll_t poll;
    uv_timer_t deadline;
    uv_work_t work;
    TAILQ_ENTRY(scrape) in_endpoint;
} scrape;

static void close_if_empty(endpoint *e) {
    if (e->closed && !e->count)
        handles_close(&e->handles, e->closed, e->user);
}

static void on_closed(void *user) {
    scrape *s = user;
    endpoint *e = s->endpoint;
    close(s->fd);
    TAILQ_REMOVE(&e->scrapes, s, in_endpoint);
    e->count--;
    buffer_free(&s->request);
    buffer_free(&s->body);
    buffer_free(&s->answer);
    free(s);
    close_if_empty(e);
}

static void end(scrape *s) {
    s->is_over = true;
    if (!s->is_working && !s->handles.closed)
        handles_close(&s->handles, on_closed, s);
}

static void on_deadline(uv_timer_t *timer) {
    end(timer->data);
}

static void on_writable(uv_poll_t *poll, int status, int events) {
    scrape *s = poll->data;
    ssize_t sent = send(s->fd, buffer_text(&s->answer), s->answer.length, 0);
    if (sent < 0 && errno == EAGAIN && status == 0)
        return;
    buffer_consume(&s->answer, (size_t)MAX(sent, 0));
    if (sent >= 0 && s->answer.length)
        return;
    socket_turn_away(s->fd, &s->answer);
    end(s);
}

static bool has_method(const scrape *s, const char *method) {
    return strncmp(buffer_text(&s->request), method, strlen(method)) == 0;
}

static void answer(scrape *s, const char *status, const char *body) {
    buffer_print(&s->answer,
                 "HTTP/1.1 %s\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\n"
                 "Content-Length: %zu\r\nAllow: GET, HEAD\r\nCache-Control: no-store\r\n"
                 "Connection: close\r\n\r\n%s",
                 status, strlen(body), has_method(s, "HEAD ") ? "" : body);
    uv_poll_start(&s->poll, UV_WRITABLE, on_writable);
}

static void describe_slowly(uv_work_t *work) {
    scrape *s = work->data;
    s->endpoint->describe_slowly(&s->body);
}

static void on_described(uv_work_t *work, int status) {
    scrape *s = work->data;
    s->is_working = false;
    if (s->is_over)
        end(s);
    else
        answer(s, "200 OK", buffer_text(&s->body));
}

static bool asks_for_metrics(const scrape *s) {
    static const char wanted[] = "/metrics";
    const char *path = strchr(buffer_text(&s->request), ' ') + 1;
    return strcspn(path, "? ") == strlen(wanted) && strncmp(path, wanted, strlen(wanted)) == 0;
}

static void serve(scrape *s) {
    if (!has_method(s, "GET ") && !has_method(s, "HEAD ")) {
        answer(s, "405 Method Not Allowed", "Only GET and HEAD are taken here.\n");
    } else if (!asks_for_metrics(s)) {
        answer(s, "404 Not Found", "The only page here is /metrics.\n");
    } else {
        uv_poll_stop(&s->poll);
        s->endpoint->describe(s->endpoint->user, &s->body);
        s->is_working = true;
        s->work.data = s;
        uv_queue_work(s->handles.loop, &s->work, describe_slowly, on_described);
    }
}

static void on_readable(uv_poll_t *poll, int status, int events) {
    scrape *s = poll->data;
    char bytes[MOST_HEAD];
    ssize_t count = recv(s->fd, bytes, MOST_HEAD - s->request.length, 0);
    if (count < 0 && errno == EAGAIN && status == 0)
        return;
    buffer_append(&s->request, bytes, (size_t)MAX(count, 0));
    const char *text = buffer_text(&s->request);
    if (count <= 0)
        end(s);
    else if (strstr(text, "\n\r\n") || strstr(text, "\n\n"))
        serve(s);
    else if (s->request.length == MOST_HEAD)
        answer(s, "431 Request Header Fields Too Large", "A request may take 8 KiB.\n");
}

/* The oldest gives way, so that idle connections cannot keep a scraper out. It is let in even when
 * descriptors are short, since that is worth knowing. */
static void admit(void *user, int fd, const char *peer, bool crowded) {
    endpoint *e = user;
    if (e->count >= 2 * (size_t)MOST_SCRAPES) { /* those that gave way have yet to close */
        close(fd);
        return;
    }
    scrape *s = TAILQ_FIRST(&e->scrapes);
    for (size_t left = e->count; left >= MOST_SCRAPES; left--, s = TAILQ_NEXT(s, in_endpoint))
        end(s);
    s = mem_alloc(1, sizeof *s);
    *s = (scrape){.endpoint = e, .fd = fd, .handles = {.loop = e->handles.loop}};
    TAILQ_INSERT_TAIL(&e->scrapes, s, in_endpoint);
    e->count++;
    handles_timer(&s->handles, &s->deadline, s);
    uv_timer_start(&s->deadline, on_deadline, PATIENCE_MS, 0);
    if (handles_poll(&s->handles, &s->poll, fd, s))
        uv_poll_start(&s->poll, UV_READABLE, on_readable);
}

int endpoint_open(endpoint *e, const char *where, parlor_error *error) {
    TAILQ_INIT(&e->scrapes);
    e->acceptor = (acceptor){.take = admit, .user = e, .send_buffer = SEND_BUFFER};
    return acceptor_open(&e->acceptor, &e->handles, where, "--metrics", error);
}

void endpoint_close(endpoint *e, void (*closed)(void *user)) {
    e->closed = closed;
    acceptor_stop(&e->acceptor);
    scrape *s;
    TAILQ_FOREACH (s, &e->scrapes, in_endpoint)
        end(s);
    close_if_empty(e);
}

void endpoint_free(endpoint *e) {
    acceptor_free(&e->acceptor);
}
