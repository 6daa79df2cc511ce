/* The wire to a host's site: a WebSocket that carries one line in each message. libwebsockets is
 * only ever given a numeric address, since it would look a name up on the loop. */
#include "kit/base/json.h"
#include "kit/io/acceptor.h"
#include "link/trust.h"
#include "link/wire.h"

#include <libwebsockets.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>

enum { UPGRADED = 101, MOST_SOCKETS = 32, LONGEST_MESSAGE = 8192, LIBRARY_PATIENCE_SECONDS = 30 };

struct wire {
    const site *to;
    const wire_callbacks *callbacks;
    void *user;
    trust trust;
    struct lws_context *context;
    struct lws_vhost *vhost;
    struct lws *wsi; /* the connection; any other that the library speaks of has been cut */
    bool dialling;   /* the library may fail before it has said which that is */
    bool established;
    unsigned status; /* of the HTTP answer, or 0 */
    buffer unsent;   /* whole lines */
    uv_idle_t draining;
};

void wire_cut(wire *w) {
    if (w->wsi) {
        lws_set_opaque_user_data(w->wsi, NULL);
        lws_set_timeout(w->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
        lws_cancel_service(w->context); /* which has it set its timer for that */
    }
    w->wsi = NULL;
    w->dialling = w->established = false;
    buffer_free(&w->unsent);
}

static const char *advice_for(unsigned status) {
    if (status == 403)
        return "; its operator may have to give parlor serve this address as --public-url";
    if (status >= 300 && status < 400)
        return ", a redirection, which is not followed; give the address that it leads to";
    return status >= 500 ? "; the host behind it may be down or full"
                         : "; is it a Parlor site, and does its proxy pass WebSockets on?";
}

/* Returns whether something answered. */
static bool explain_failure(const wire *w, int fd, const char *words, parlor_error *cause) {
    int fault = 0;
    if (*w->trust.fault) {
        set_error(cause, "%s", w->trust.fault);
    } else if (w->status && w->status != UPGRADED) {
        set_error(cause, "the site answers with HTTP %u%s", w->status, advice_for(w->status));
    } else if (!getsockopt(fd, SOL_SOCKET, SO_ERROR, &fault, &(socklen_t){sizeof fault}) && fault) {
        set_error(cause, "%s", uv_strerror(-fault));
        return false;
    } else {
        set_error(cause, "no %s could be opened (%.100s)",
                  w->to->secure && !w->trust.granted ? "TLS connection" : "WebSocket", words);
        return false;
    }
    return true;
}

/* The library is closing the connection by itself. */
static void break_off(wire *w, struct lws *wsi, const char *words) {
    parlor_error cause = {"the host closed the connection"};
    if (wsi && !w->established && !w->status)
        w->status = lws_http_client_http_response(wsi);
    bool refused = !w->established && explain_failure(w, wsi ? lws_get_socket_fd(wsi) : -1,
                                                      words ? words : "closed", &cause);
    if (wsi)
        lws_set_opaque_user_data(wsi, NULL);
    w->wsi = NULL;
    wire_cut(w);
    w->callbacks->broke(w->user, cause.message, refused);
}

/* A message that is not UTF-8 would cost us the connection. */
static bool send_line(wire *w, char *text) {
    unsigned char padded[LWS_PRE + LONGEST_MESSAGE];
    json_t *sound = json_string(text);
    sound = sound ? sound : json_safe_string(text);
    size_t length = MIN(json_string_length(sound), LONGEST_MESSAGE);
    memcpy(padded + LWS_PRE, json_string_value(sound), length);
    json_decref(sound);
    return !length || lws_write(w->wsi, padded + LWS_PRE, length, LWS_WRITE_TEXT) >= 0;
}

static bool send_some(wire *w) {
    while (w->unsent.length) {
        size_t length = strcspn(buffer_text(&w->unsent), "\n");
        char *text = str_format("%.*s", (int)length, buffer_text(&w->unsent));
        buffer_consume(&w->unsent, length + 1);
        bool sent = send_line(w, text);
        free(text);
        if (!sent)
            return false;
        if (lws_partial_buffered(w->wsi))
            break;
    }
    if (w->unsent.length)
        lws_callback_on_writable(w->wsi);
    return true;
}

void wire_send(wire *w, const char *text) {
    if (!w->established || w->unsent.length > MOST_UNSENT)
        return;
    buffer_print(&w->unsent, "%s\n", text);
    lws_callback_on_writable(w->wsi);
}

static void receive(wire *w, const char *bytes, size_t length) {
    bool last = lws_is_final_fragment(w->wsi) && !lws_remaining_packet_payload(w->wsi);
    if (length)
        w->callbacks->received(w->user, bytes, length);
    if (last && w->established)
        w->callbacks->received(w->user, "\n", 1);
}

/* Returning -1 closes the connection. */
static int on_lws(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                  size_t length) {
    wire *w = wsi ? lws_get_opaque_user_data(wsi) : NULL;
    if (!w)
        return 0;
    switch (reason) {
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        w->status = lws_http_client_http_response(wsi);
        return 0;
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        if (w->to->secure && !w->trust.granted)
            return -1;
        w->wsi = wsi;
        w->established = true;
        w->callbacks->connected(w->user);
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        if (w->established)
            receive(w, in, length);
        return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return !w->established || send_some(w) ? 0 : -1;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        break_off(w, wsi, in);
        return 0;
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        break_off(w, wsi, NULL);
        return 0;
    default:
        return 0;
    }
}

void wire_connect(wire *w, const struct addrinfo *place) {
    char number[NI_MAXHOST] = "", path[sizeof w->to->root + 16];
    getnameinfo(place->ai_addr, place->ai_addrlen, number, sizeof number, NULL, 0, NI_NUMERICHOST);
    PRINT(path, "%s/ws%s", w->to->root, w->to->predates_lines ? "" : "?lines");
    uint64_t port = 0;
    parse_number(w->to->address.port, &port);
    w->trust.granted = false;
    w->trust.fault[0] = '\0';
    w->status = 0;
    w->dialling = true;
    struct lws *wsi = lws_client_connect_via_info(&(struct lws_client_connect_info){
        .context = w->context,
        .vhost = w->vhost,
        .address = number,
        .port = (int)port,
        .ssl_connection = (w->to->secure ? LCCSCF_USE_SSL : 0) | LCCSCF_HTTP_NO_FOLLOW_REDIRECT,
        .host = w->to->authority,
        .path = path,
        .alpn = "http/1.1",
        .local_protocol_name = "parlor",
        .opaque_user_data = w,
    });
    if (w->dialling && !wsi)
        break_off(w, NULL, "the connection failed");
    else if (w->dialling)
        w->wsi = wsi;
    w->dialling = false;
}

static void on_closed(uv_handle_t *handle) {
    wire *w = handle->data;
    trust_close(&w->trust);
    free(w);
}

static void note_closing(uv_handle_t *handle, void *found) {
    *(bool *)found |= uv_is_closing(handle);
}

/* On a loop that is not its own, the context has to be destroyed a second time once its handles
 * have closed, and it does not say when that is. */
static void on_draining(uv_idle_t *idle) {
    wire *w = idle->data;
    bool closing = false;
    uv_walk(idle->loop, note_closing, &closing);
    if (closing)
        return;
    if (w->context)
        lws_context_destroy(w->context);
    uv_close((uv_handle_t *)idle, on_closed);
}

void wire_close(wire *w) {
    wire_cut(w);
    if (w->context)
        lws_context_destroy(w->context);
    uv_idle_start(&w->draining, on_draining);
}

static int start_library(wire *w, parlor_error *error) {
    static const struct lws_protocols protocols[] = {{.name = "parlor", .callback = on_lws}, {0}};
    static const lws_retry_bo_t no_pings = {0}; /* the host sends them */
    void *loops[] = {w->draining.loop};
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN |
                   (w->to->secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .foreign_loops = loops,
        .pcontext = &w->context,
        .provided_client_ssl_ctx = w->trust.settings,
        .retry_and_idle_policy = &no_pings,
        .fd_limit_per_thread = MOST_SOCKETS,
        .max_http_header_data = 16384,
        .timeout_secs = LIBRARY_PATIENCE_SECONDS,
        .http_proxy_address = "",        /* or it would take one from the environment */
        .gid = (__typeof__(info.gid))-1, /* an int in libwebsockets 4.1, unsigned in 4.3 */
        .uid = (__typeof__(info.uid))-1,
    };
    lws_set_log_level(0, NULL);
    low_descriptors low;
    low_descriptors_take(&low);
    w->context = lws_create_context(&info);
    low_descriptors_release(&low);
    w->vhost = w->context ? lws_create_vhost(w->context, &info) : NULL;
    if (!w->vhost)
        return FAIL(error, "libwebsockets cannot start; it needs its libuv plugin, which Debian "
                           "calls libwebsockets-evlib-uv");
    return 0;
}

wire *wire_open(uv_loop_t *loop, const site *to, const wire_callbacks *callbacks, void *user,
                parlor_error *error) {
    wire *w = mem_alloc(1, sizeof *w);
    *w = (wire){.to = to, .callbacks = callbacks, .user = user};
    uv_idle_init(loop, &w->draining);
    w->draining.data = w;
    if ((!to->secure || trust_open(&w->trust, to->address.host, error) == 0) &&
        start_library(w, error) == 0)
        return w;
    wire_close(w);
    return NULL;
}
