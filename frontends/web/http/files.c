#include "http/files.h"

#include "assets.h"
#include "http/response.h"
#include "web.h"

#include <stdlib.h>
#include <string.h>

#define VERSIONED "/v/"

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
    const char *weight = gzip + 4 + strspn(gzip + 4, "; ");
    return strncmp(weight, "q=", 2) != 0 || strtod(weight + 2, NULL) > 0;
}

/* The tag is weak because it serves for both the plain and the packed form. */
static void send_version(connection *c, response r, const char *version, bool gzip) {
    char held[MOST_HEAD], tag[TOKEN_TEXT], headers[256];
    http_header(c, WSI_TOKEN_HTTP_IF_NONE_MATCH, held);
    PRINT(tag, "\"%.16s\"", version);
    r.status = strstr(held, tag) || str_equal(held, "*") ? 304 : 200;
    PRINT(headers, "ETag: W/%s\r\nVary: Accept-Encoding\r\n%s", tag,
          gzip && r.status == 200 ? "Content-Encoding: gzip\r\n" : "");
    r.headers = headers;
    http_respond(c, &r);
}

/* A page from before an upgrade names another version. It gets today's file, but not to keep. */
static void send_asset(connection *c, const char *path) {
    caching kept = CACHE_AND_ASK;
    if (strncmp(path, VERSIONED, strlen(VERSIONED)) == 0) {
        const char *version = path + strlen(VERSIONED);
        size_t length = strcspn(version, "/");
        if (length == strlen(assets_version) && strncmp(version, assets_version, length) == 0)
            kept = CACHE_FOR_EVER;
        path = version + length;
    }
    const asset *a = assets;
    while (a->path && !str_equal(a->path, path))
        a++;
    if (!a->path) {
        http_refuse(c, 404, "There is no such page.");
        return;
    }
    if (http_rewrites(c, type_of(path))) { /* it no longer is what its version says */
        http_respond(
            c, &(response){200, type_of(path), NULL, a->plain.bytes, a->plain.length, CACHE_NEVER});
        return;
    }
    bool gzip = accepts_gzip(c);
    const asset_form *form = gzip ? &a->gzipped : &a->plain;
    response r = {.type = type_of(path), .body = form->bytes, .length = form->length, .kept = kept};
    send_version(c, r, assets_version, gzip);
}

static void send_themes(connection *c) {
    const theme_css *sheet = &c->web->theme_css;
    response r = {.type = "text/css",
                  .body = buffer_text(&sheet->css),
                  .length = sheet->css.length,
                  .kept = CACHE_AND_ASK};
    send_version(c, r, sheet->version, false);
}

void files_send(connection *c, const char *path) {
    if (str_equal(path, "/themes.css"))
        send_themes(c);
    else
        send_asset(c, path);
}
