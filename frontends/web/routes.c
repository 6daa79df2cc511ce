#include "routes.h"

#include "assets.h"
#include "http/response.h"
#include "kit/io/logs.h"
#include "web.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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
        http_refuse(c, 403, "Parlor does not go by this host name; --public-url gives it one.");
    else if (*origin && !is_own_origin(&c->web->origin_check, origin, host))
        http_refuse(c, 403, "The request comes from another site; see --public-url.");
    return c->answered;
}

static const char *type_of(const char *path) {
    return str_ends_with(path, ".html")  ? "text/html"
           : str_ends_with(path, ".css") ? "text/css"
           : str_ends_with(path, ".svg") ? "image/svg+xml"
                                         : "text/javascript";
}

static bool accepts_gzip(const connection *c) {
    char accepted[MOST_HEAD];
    http_header(c, WSI_TOKEN_HTTP_ACCEPT_ENCODING, accepted);
    const char *gzip = strstr(accepted, "gzip");
    if (!gzip)
        return false;
    const char *weight = after(gzip + 4 + strspn(gzip + 4, "; "), "q=");
    return !weight || strtod(weight, NULL) > 0;
}

static void send_asset(connection *c, const char *path) {
    const asset *a = assets;
    while (a->path && !str_equal(a->path, path))
        a++;
    if (!a->path) {
        http_refuse(c, 404, "There is no such page.");
        return;
    }
    bool gzip = accepts_gzip(c);
    const asset_form *form = gzip ? &a->gzipped : &a->plain;
    http_respond(c, &(response){200, type_of(path), gzip ? "Content-Encoding: gzip\r\n" : NULL,
                                form->bytes, form->length});
}

static int open_log(const parlor_host *host, const char *name, struct stat *facts) {
    if (host->serving || !host->data_folder || !is_plain_name(name) ||
        !str_ends_with(name, LOG_ENDING))
        return -1;
    char *folder = logs_folder(host->data_folder);
    char *path = str_format("%s/%s", folder, name);
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    free(path);
    free(folder);
    if (fd < 0 || (fstat(fd, facts) == 0 && S_ISREG(facts->st_mode)))
        return fd;
    close(fd);
    return -1;
}

static void send_log(connection *c, const char *name) {
    struct stat facts;
    int fd = open_log(c->web->host, name, &facts);
    if (fd < 0) {
        http_refuse(c, 404, "There is no such log.");
        return;
    }
    char *saving = str_format("Content-Disposition: attachment; filename=\"%s\"\r\n", name);
    http_respond_with_file(
        c, &(response){200, "application/jsonl", saving, NULL, (size_t)facts.st_size}, fd);
    free(saving);
}

static bool is_page(const char *path) {
    return str_equal(path, "/") || str_equal(path, "/watch") ||
           is_plain_name(after(path, "/watch/")) || is_plain_name(after(path, "/join/"));
}

static void route_get(connection *c, const char *path) {
    const buffer *css = &c->web->theme_css.css;
    if (str_equal(path, "/basic"))
        basic_show(c);
    else if (str_equal(path, "/themes.css"))
        http_respond(c, &(response){200, "text/css", NULL, buffer_text(css), css->length});
    else if (after(path, "/logs/"))
        send_log(c, after(path, "/logs/"));
    else
        send_asset(c, is_page(path) ? "/index.html" : path);
}

static void await_form(connection *c) {
    char declared[MOST_HEAD];
    uint64_t length;
    http_header(c, WSI_TOKEN_HTTP_CONTENT_LENGTH, declared);
    if (!parse_number(declared, &length) || !length) {
        http_refuse(c, 411, "A form needs a Content-Length above 0.");
        return;
    }
    basic_identify(c);
    c->awaits_form = true;
}

void route_request(connection *c, const char *path) {
    if (c->answered || c->session || c->awaits_form)
        return;
    c->body_due = uv_now(c->web->host->loop) + c->web->listener.patience_seconds * 1000;
    c->head_only = has(c, WSI_TOKEN_HEAD_URI);
    lws_set_timeout(c->wsi, PENDING_TIMEOUT_USER_OK, (int)c->web->listener.patience_seconds);
    if (refused_as_foreign(c))
        return;
    if (c->head_only || has(c, WSI_TOKEN_GET_URI))
        route_get(c, path);
    else if (has(c, WSI_TOKEN_POST_URI) && str_equal(path, "/basic"))
        await_form(c);
    else
        http_refuse(c, 405, "Only /basic takes forms; all else is for GET.");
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
