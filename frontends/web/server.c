#include "server.h"

#include "basic/session.h"
#include "http/head.h"
#include "http/response.h"
#include "routes.h"
#include "socket/receiving.h"
#include "socket/sending.h"
#include "web.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { FAREWELL_MS = 1000, OTHER_DESCRIPTORS = 32768 };

static void on_farewell_over(uv_timer_t *timer);

static void forget(connection *c) {
    server *s = &c->web->server;
    if (c->tab)
        tab_free(c->tab);
    session_abandon(c);
    download_abandon(c);
    if (c->file >= 0)
        close(c->file);
    buffer_free(&c->form);
    buffer_free(&c->output);
    if (c->kept_socket >= 0)
        listener_keep(&c->web->listener, c->kept_socket, c->peer);
    else
        listener_release(&c->web->listener, c->peer);
    LIST_REMOVE(c, in_server);
    free(c);
    if (uv_is_active((uv_handle_t *)&s->farewell) && LIST_EMPTY(&s->connections))
        uv_timer_start(&s->farewell, on_farewell_over, 0, 0);
}

static int on_request(connection *c, enum lws_callback_reasons reason, void *in, size_t length) {
    if (c->web->server.stopped)
        return -1;
    if (reason == LWS_CALLBACK_HTTP_CONFIRM_UPGRADE)
        return route_upgrade(c, in) ? 0 : -1;
    if (reason == LWS_CALLBACK_HTTP_WRITEABLE)
        return http_send_some(c) ? 0 : -1;
    if (reason == LWS_CALLBACK_HTTP_BODY)
        return !c->web->server.feeding && route_body(c, in, length) ? 0 : -1;
    if (reason == LWS_CALLBACK_HTTP)
        route_request(c, in);
    else
        route_body_end(c);
    return 0;
}

static void note_adoption(struct lws *wsi) {
    server *s = lws_context_user(lws_get_context(wsi));
    if (!s->adopting)
        return;
    s->adopting->wsi = wsi;
    lws_set_opaque_user_data(wsi, s->adopting);
    s->adopting = NULL;
}

/* Returning -1 closes the connection. */
static int on_lws(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                  size_t length) {
    if (reason == LWS_CALLBACK_SERVER_NEW_CLIENT_INSTANTIATED)
        note_adoption(wsi);
    connection *c = wsi ? lws_get_opaque_user_data(wsi) : NULL;
    if (!c)
        return 0;
    switch (reason) {
    case LWS_CALLBACK_HTTP:
    case LWS_CALLBACK_HTTP_BODY:
    case LWS_CALLBACK_HTTP_BODY_COMPLETION:
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return on_request(c, reason, in, length);
    case LWS_CALLBACK_ESTABLISHED:
        tab_open(c);
        return 0;
    case LWS_CALLBACK_RECEIVE:
        if (c->tab)
            tab_receive(c->tab, in, length);
        return 0;
    case LWS_CALLBACK_RECEIVE_PONG:
        if (c->tab)
            tab_receive_pong(c->tab);
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return c->tab && tab_writable(c->tab) ? 0 : -1;
    case LWS_CALLBACK_RAW_ADOPT:
    case LWS_CALLBACK_RAW_RX:
        return -1;
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_CLOSED_HTTP:
    case LWS_CALLBACK_WSI_DESTROY:
        lws_set_opaque_user_data(wsi, NULL);
        forget(c);
        return 0;
    default:
        return 0;
    }
}

/* The head is moved from the socket to the library, so a request behind it waits there for its own
 * turn. But libwebsockets 4.1 takes a head that it was handed whole for the body as well, so where
 * there may be a body, it is left to read the head's last byte itself. */
static void take_head(connection *c, int fd, buffer *head) {
    char seen[MOST_HEAD];
    bool has_body = head_may_have_body(head);
    c->may_persist = !has_body && head_is_http_1_1(head);
    ssize_t length = recv(fd, seen, head->length - has_body, 0);
    buffer_clear(head);
    buffer_append(head, seen, (size_t)MAX(length, 0));
    head_decline_upgrades(head);
    head_simplify_target(head, c->web->origin_check.prefix);
}

/* The library parses the head at once, and may be done with the connection before it returns. */
void server_adopt(void *user, int fd, const char *peer, buffer *head) {
    web *w = user;
    server *s = &w->server;
    connection *c = mem_alloc(1, sizeof *c);
    *c = (connection){.web = w, .file = -1, .kept_socket = -1};
    PRINT(c->peer, "%s", peer);
    LIST_INSERT_HEAD(&s->connections, c, in_server);
    take_head(c, fd, head);
    s->adopting = c;
    s->feeding = true;
    lws_adopt_socket_vhost_readbuf(s->vhost, fd, buffer_text(head), head->length);
    s->feeding = false;
    if (s->adopting) /* it has closed the socket */
        forget(c);
    s->adopting = NULL;
    lws_cancel_service(s->context); /* which has it set its timer for the new time-outs */
}

void server_init(web *w) {
    server *s = &w->server;
    s->handles.loop = w->host->loop;
    handles_timer(&s->handles, &s->farewell, w);
    handles_idle(&s->handles, &s->draining, w);
}

/* A browser's connection may bring a file with it. The host's own default caps fit in the
 * allowance for others, and any that the user has set are added. */
static uint64_t most_descriptors(const web *w) {
    static const char *const caps[] = {"max-connections", "max-tables"};
    uint64_t most = OTHER_DESCRIPTORS + 2 * w->listener.capacity;
    for (size_t i = 0; i < COUNT_OF(caps); i++) {
        const char *setting = w->host->setting(w->host, caps[i]);
        uint64_t cap;
        if (setting && parse_number(setting, &cap))
            most += cap;
    }
    return most;
}

/* libwebsockets finds a socket in a table with a place for every descriptor that the process may
 * have, which can be a billion. Told of a lower limit, it searches a list instead. So the process's
 * own limit is lowered while the library reads it, and the listener passes on no higher number. */
static struct lws_context *create_context(web *w, const struct lws_context_creation_info *info) {
    struct rlimit real;
    if (getrlimit(RLIMIT_NOFILE, &real) < 0)
        return NULL;
    struct rlimit shown = {MIN(real.rlim_cur, MIN(most_descriptors(w), 1U << 23)), real.rlim_max};
    w->listener.descriptor_limit = (int)shown.rlim_cur;
    setrlimit(RLIMIT_NOFILE, &shown);
    low_descriptors low;
    low_descriptors_take(&low);
    struct lws_context *context = lws_create_context(info);
    low_descriptors_release(&low);
    setrlimit(RLIMIT_NOFILE, &real);
    return context;
}

int server_start(web *w, parlor_error *error) {
    static const struct lws_protocols protocols[] = {
        {.name = "parlor", .callback = on_lws, .tx_packet_size = SEND_PIECE}, {0}};
    /* Tabs do their own pinging: the library would keep a timer for each in one sorted list. */
    static const lws_retry_bo_t no_pings = {0};
    server *s = &w->server;
    void *loops[] = {w->host->loop};
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_VALIDATE_UTF8 | LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .foreign_loops = loops,
        .user = s,
        .pcontext = &s->context,
        .retry_and_idle_policy = &no_pings,
        .max_http_header_data = 2 * MOST_HEAD,
        .max_http_header_pool = (unsigned short)MIN(w->listener.capacity, INT16_MAX),
        .timeout_secs_ah_idle = (unsigned)w->listener.patience_seconds,
        .timeout_secs = (unsigned)w->listener.patience_seconds,
        .gid = (__typeof__(info.gid))-1, /* an int in libwebsockets 4.1, unsigned in 4.3 */
        .uid = (__typeof__(info.uid))-1,
    };
    lws_set_log_level(0, NULL);
    s->context = create_context(w, &info);
    s->vhost = s->context ? lws_create_vhost(s->context, &info) : NULL;
    if (!s->vhost)
        return FAIL(error, "libwebsockets cannot start; it needs its libuv plugin, which Debian "
                           "calls libwebsockets-evlib-uv");
    return 0;
}

static void note_closing(uv_handle_t *handle, void *found) {
    *(bool *)found |= uv_is_closing(handle);
}

/* On a loop that is not its own, the context has to be destroyed a second time once its handles
 * have closed, and it does not say when that is. */
static void on_draining(uv_idle_t *idle) {
    web *w = idle->data;
    server *s = &w->server;
    bool closing = false;
    uv_walk(idle->loop, note_closing, &closing);
    if (closing)
        return;
    if (s->context)
        lws_context_destroy(s->context);
    handles_close(&s->handles, s->stopped, w);
}

static void on_farewell_over(uv_timer_t *timer) {
    server *s = &((web *)timer->data)->server;
    if (s->context)
        lws_context_destroy(s->context);
    uv_idle_start(&s->draining, on_draining);
}

void server_stop(web *w, void (*stopped)(void *web)) {
    server *s = &w->server;
    s->stopped = stopped;
    connection *c;
    LIST_FOREACH (c, &s->connections, in_server)
        if (c->tab)
            tab_dismiss(c->tab);
        else
            lws_callback_on_writable(c->wsi);
    uv_timer_start(&s->farewell, on_farewell_over, LIST_EMPTY(&s->connections) ? 0 : FAREWELL_MS,
                   0);
}
