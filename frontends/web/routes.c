#include "routes.h"

#include "basic/cookies.h"
#include "http/files.h"
#include "http/response.h"
#include "kit/disk/logs.h"
#include "web.h"

#include <stdlib.h>
#include <string.h>

/* Returns what follows `prefix`, or NULL. */
static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool is_plain_name(const char *name) {
    return name && *name && *name != '.' &&
           !name[strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._-")];
}

static bool has(const connection *c, enum lws_token_indexes name) {
    return lws_hdr_total_length(c->wsi, name) > 0;
}

/* Only programs other than browsers, and browsers too old for scripts, leave Origin out. */
static bool refused_as_foreign(connection *c) {
    char host[MOST_HEAD];
    char origin[MOST_HEAD];
    http_header(c, WSI_TOKEN_HOST, host);
    http_header(c, WSI_TOKEN_ORIGIN, origin);
    if (!is_own_host(&c->web->origin_check, host))
        http_refuse(
            c, 403,
            "Parlor does not go by this host name. Use the computer's IP address in its place; "
            "whoever runs Parlor can tell you that, or allow the name with --public-url.");
    else if (*origin && !is_own_origin(&c->web->origin_check, origin, host))
        http_refuse(c, 403, "The request comes from another site; see --public-url.");
    return c->answered;
}

/* Whether `name` is something that can be a game's id, followed by `ending`. */
static bool is_id(const char *name, const char *ending) {
    enum { SHORTEST_ID = 8 };
    size_t length = name ? strspn(name, "0123456789abcdefghijklmnopqrstuvwxyz") : 0;
    return length >= SHORTEST_ID && length < PARLOR_ID && str_equal(name + length, ending);
}

static void send_health(connection *c) {
    const char *trouble = c->web->vitals->trouble(c->web->vitals);
    char word[64];
    PRINT(word, "%s\n", trouble ? trouble : "ok");
    http_respond(
        c, &(response){trouble ? 503 : 200, "text/plain", NULL, word, strlen(word), CACHE_NEVER});
}

/* A profile's name has been taken off by now. */
static bool is_page(const char *path) {
    return str_equal(path, "/") || str_equal(path, "/watch") || str_equal(path, "/player/") ||
           is_id(after(path, "/game/"), "") || is_plain_name(after(path, "/race/")) ||
           is_plain_name(after(path, "/watch/")) || is_plain_name(after(path, "/join/"));
}

/* The page sends browsers that cannot run it to its own address with `?basic`. */
static bool asks_for_basic(const connection *c) {
    char query[MOST_HEAD];
    http_header(c, WSI_TOKEN_HTTP_URI_ARGS, query);
    return str_equal(query, "basic");
}

static void send_to_basic(connection *c, const char *path) {
    const char *race = after(path, "/race/");
    bool has_counterpart = after(path, "/watch") || after(path, "/join/");
    char *target = race ? str_format("/basic/join/%s", race)
                        : str_format("/basic%s", has_counterpart ? path : "");
    http_redirect(c, target);
    free(target);
}

static void route_get(connection *c, const char *path) {
    if (str_equal(path, "/basic"))
        basic_show(c);
    else if (str_equal(path, "/basic/watch"))
        basic_watch(c, "");
    else if (is_plain_name(after(path, "/basic/watch/")))
        basic_watch(c, after(path, "/basic/watch/"));
    else if (is_plain_name(after(path, "/basic/join/")))
        basic_invite(c, after(path, "/basic/join/"));
    else if (after(path, "/logs/"))
        download_local_log(c, is_plain_name(after(path, "/logs/")) ? after(path, "/logs/") : "");
    else if (is_id(after(path, "/game/"), LOG_ENDING))
        download_hosted_log(c, after(path, "/game/"));
    else if (str_equal(path, "/health"))
        send_health(c);
    else if (is_page(path) && asks_for_basic(c))
        send_to_basic(c, path);
    else
        files_send(c, is_page(path) ? "/index.html" : path);
}

static void refuse_method(connection *c, const char *path) {
    static const char why[] = "Only /basic takes forms; all else is for GET.";
    const char *allow =
        str_equal(path, "/basic") ? "Allow: GET, HEAD, POST\r\n" : "Allow: GET, HEAD\r\n";
    http_respond(c, &(response){405, "text/plain", allow, why, strlen(why), CACHE_NEVER});
}

/* A request with a body ends its connection, so no body can be taken for a request. */
static void decide_persistence(connection *c) {
    char wishes[MOST_HEAD];
    http_header(c, WSI_TOKEN_CONNECTION, wishes);
    c->persists = c->may_persist && !strcasestr(wishes, "close");
    if (c->persists)
        listener_reserve_input(lws_get_socket_fd(c->wsi));
}

static void await_form(connection *c) {
    char declared[MOST_HEAD];
    uint64_t length;
    http_header(c, WSI_TOKEN_HTTP_CONTENT_LENGTH, declared);
    if (!parse_number(declared, &length) || !length) {
        http_refuse(c, 411, "A form needs a Content-Length above 0.");
        return;
    }
    cookies_read(c);
    c->awaits_form = true;
}

void route_request(connection *c, const char *path) {
    if (c->answered || c->session || c->download || c->awaits_form)
        return;
    c->body_due = uv_now(c->web->host->loop) + c->web->listener.patience_seconds * 1000;
    c->head_only = has(c, WSI_TOKEN_HEAD_URI);
    lws_set_timeout(c->wsi, PENDING_TIMEOUT_USER_OK, (int)c->web->listener.patience_seconds);
    /* A load balancer's probe may give any name, and is told nothing that is private. */
    if (!str_equal(path, "/health") && refused_as_foreign(c))
        return;
    if (c->head_only || has(c, WSI_TOKEN_GET_URI)) {
        decide_persistence(c);
        route_get(c, path);
    } else if (has(c, WSI_TOKEN_POST_URI) && str_equal(path, "/basic")) {
        await_form(c);
    } else {
        refuse_method(c, path);
    }
}

/* What is over the cap is read and dropped: closing on it could lose the refusal. */
bool route_body(connection *c, const char *bytes, size_t length) {
    if (c->awaits_form && c->form.length <= MOST_FORM)
        buffer_append(&c->form, bytes, length);
    return uv_now(c->web->host->loop) <= c->body_due; /* each piece restarts the library's timer */
}

void route_body_end(connection *c) {
    if (!c->awaits_form)
        return;
    c->awaits_form = false;
    if (c->form.length > MOST_FORM)
        http_refuse(c, 413, "A form may take 4 KiB.");
    else
        basic_submit(c);
}

bool route_upgrade(connection *c, const char *protocol) {
    char path[MOST_HEAD];
    http_header(c, WSI_TOKEN_GET_URI, path);
    if (!refused_as_foreign(c) &&
        (strcasecmp(protocol, "websocket") != 0 || !str_equal(path, "/ws")))
        http_refuse(c, 400, "The only upgrade is to a WebSocket, at /ws.");
    if (!c->answered)
        return true;
    http_send_some(c);
    return false;
}
