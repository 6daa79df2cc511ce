#include "http/origin_check.h"

#include "kit/base/text.h"

#include <arpa/inet.h>
#include <libwebsockets.h>
#include <sha2.h>
#include <stdlib.h>
#include <string.h>

static bool is_authority(const char *text) {
    return *text && !text[strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789.-_:[]")];
}

/* A proxy may take the prefix off or leave it on, so it must not look like one of our routes. */
static int read_prefix(origin_check *check, const char *path, parlor_error *error) {
    static const char routes[] = "basic|game|health|join|logs|player|race|v|watch|ws";
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    size_t length = strlen(path) - str_ends_with(path, "/");
    if (length >= sizeof check->prefix || path[strspn(path, plain)] || strstr(path, "//") ||
        strstr(path, "/."))
        return INVALID(error, "the path in --public-url must be short and plain, such as /parlor");
    PRINT(check->prefix, "%.*s", (int)length, path);
    char first[sizeof check->prefix];
    PRINT(first, "%.*s", length ? (int)strcspn(path + 1, "/") : 0, path + !!length);
    if (*first && choice_has(routes, first))
        return INVALID(
            error, "the path in --public-url cannot begin with /%s, which is one of Parlor's own",
            first);
    return 0;
}

static int read_public_url(origin_check *check, const char *url, parlor_error *error) {
    char *origin = check->public_origin;
    const char *slashes = strstr(url, "://");
    const char *path = strchrnul(slashes ? slashes + 3 : url, '/');
    PRINT(check->public_origin, "%.*s", (int)(path - url), url);
    text_lower(origin);
    check->secure = strncmp(origin, "https://", 8) == 0;
    const char *authority = check->secure                        ? origin + 8
                            : strncmp(origin, "http://", 7) == 0 ? origin + 7
                                                                 : "";
    if (!is_authority(authority) || address_parse(authority, &check->public_address, error) < 0 ||
        !*check->public_address.host)
        return INVALID(error,
                       "--public-url takes https://NAME[:PORT][/PATH], or the same with http://");
    if (str_ends_with(origin, check->secure ? ":443" : ":80"))
        *strrchr(origin, ':') = '\0';
    return read_prefix(check, path, error);
}

int origin_check_open(origin_check *check, const char *bound, const char *public_url,
                      parlor_error *error) {
    secret_draw(check->secret);
    if (address_parse(bound, &check->bound, error) < 0)
        return INVALID(error, "--http: %s", error->message);
    return public_url && *public_url ? read_public_url(check, public_url, error) : 0;
}

/* Another site can point a name of its own at this machine, but it cannot own a number. The port
 * is left free for tunnels. */
bool is_own_host(const origin_check *check, const char *host) {
    address named = {0};
    parlor_error ignored;
    struct in6_addr number;
    if (address_parse(host, &named, &ignored) < 0 || !*named.host)
        return false;
    return inet_pton(AF_INET, named.host, &number) == 1 ||
           inet_pton(AF_INET6, named.host, &number) == 1 ||
           strcasecmp(named.host, "localhost") == 0 ||
           strcasecmp(named.host, check->bound.host) == 0 ||
           strcasecmp(named.host, check->public_address.host) == 0;
}

bool is_own_origin(const origin_check *check, const char *origin, const char *host) {
    if (*check->public_origin && strcasecmp(origin, check->public_origin) == 0)
        return true;
    return strncmp(origin, "http://", 7) == 0 && strcasecmp(origin + 7, host) == 0;
}

/* A visitor's name has a fixed length, so the hash cannot be extended to another's. */
void form_token(const origin_check *check, const char *visitor, char token[TOKEN_TEXT]) {
    char keyed[2 * SECRET_TEXT];
    PRINT(keyed, "%s%s", check->secret, visitor);
    SHA256Data((const uint8_t *)keyed, strlen(keyed), token);
}

bool is_form_token(const origin_check *check, const char *visitor, const char *token) {
    char expected[TOKEN_TEXT];
    form_token(check, visitor, expected);
    return strlen(token) == TOKEN_TEXT - 1 &&
           lws_timingsafe_bcmp(token, expected, TOKEN_TEXT - 1) == 0;
}
