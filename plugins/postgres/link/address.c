#include "link/address.h"

#include "kit/base/buffer.h"

#include <libpq-fe.h>
#include <string.h>

#define EXAMPLE "postgresql://parlor@db.example.org/parlor"

static bool begins_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* libpq would take a part of such a password for a host, a port or a name, and then quote it. */
static bool has_loose_password(const char *url) {
    const char *rest = strstr(url, "://") + strlen("://");
    const char *first = strchr(rest, '@'), *colon = strchr(rest, ':');
    if (!first || !colon || colon > strrchr(rest, '@'))
        return false;
    const char *options = strchr(first, '?'), *second = strchr(first + 1, '@');
    bool is_in_options = memchr(rest, '=', (size_t)(first - rest)) &&
                         strcspn(rest, "/") < strcspn(rest, "?") &&
                         strcspn(rest, "?") < (size_t)(first - rest);
    return (strcspn(rest, "/") < (size_t)(first - rest) && !is_in_options) ||
           (second && (!options || second < options));
}

/* What it quotes is a piece of the URL. */
static void keep_unquoted(const char *message, parlor_error *error) {
    size_t length = strcspn(message, "\"\n");
    while (length && strchr(": ", message[length - 1]))
        length--;
    set_error(error, "%.*s", (int)length, message);
}

int database_check_address(const char *url, parlor_error *error) {
    if (!begins_with(url, "postgresql://") && !begins_with(url, "postgres://"))
        return INVALID(error, "--database takes a URL such as " EXAMPLE);
    if (has_loose_password(url))
        return INVALID(error, "--database: write @ as %%40 and / as %%2F in a password, or keep it "
                              "in ~/.pgpass");
    char *message = NULL;
    PQconninfoOption *parsed = PQconninfoParse(url, &message);
    if (!parsed)
        keep_unquoted(message ? message : "out of memory", error);
    PQfreemem(message);
    PQconninfoFree(parsed);
    return parsed ? 0
                  : INVALID(error, "--database is no valid URL (%s); it should be like " EXAMPLE,
                            error->message);
}
