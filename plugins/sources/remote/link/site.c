#include "link/site.h"

#include "kit/base/text.h"
#include "words.h"

#include <stdlib.h>
#include <string.h>

static void spell_authority(site *s, bool with_port) {
    bool six = strchr(s->address.host, ':') != NULL;
    PRINT(s->authority, "%s%s%s%s%s", six ? "[" : "", s->address.host, six ? "]" : "",
          with_port ? ":" : "", with_port ? s->address.port : "");
}

/* Cuts the last part off `path` if it is one of `names`. */
static bool cut_last(char *path, const char *names) {
    char *slash = strrchr(path, '/');
    if (!slash || !choice_has(names, slash + 1))
        return false;
    *slash = '\0';
    return true;
}

/* Takes the page's own part off the path, which leaves the site's root. */
static void take_page(site *s, char *path) {
    while (str_ends_with(path, "/"))
        path[strlen(path) - 1] = '\0';
    char *last = strrchr(path, '/');
    if (!last)
        return;
    *last = '\0';
    if (cut_last(path, "join|race"))
        s->page = PAGE_TO_ENTER;
    else if (cut_last(path, "watch|game"))
        s->page = PAGE_TO_WATCH;
    else if (!cut_last(path, "player") && !choice_has("ws|watch|player", last + 1))
        *last = '/';
    if (s->page != PAGE_LOBBY)
        copy_word(s->code, last + 1);
    cut_last(path, "basic");
}

/* `text` is the caller's own copy. Errors do not repeat it, since it may hold a link code. */
static int parse_url(char *text, site *s, parlor_error *error) {
    char *rest = strstr(text, "://");
    *rest = '\0';
    rest += strlen("://");
    if (!choice_has("https|wss|http|ws", text))
        return INVALID(error, "an address begins with https:// or http://, not '%.20s://'", text);
    s->on_web = true;
    s->secure = choice_has("https|wss", text);
    const char *link = strstr(rest, "#link=");
    copy_word(s->link_code, link ? link + strlen("#link=") : "");
    rest[strcspn(rest, "?#")] = '\0';

    const char *usual_port = s->secure ? "443" : "80";
    size_t length = strcspn(rest, "/");
    char *path = rest + length;
    s->address = (address){0};
    PRINT(s->address.port, "%s", usual_port);
    PRINT(s->authority, "%.*s", (int)length, rest);
    text_lower(s->authority);
    if (strspn(rest, ALPHANUMERIC ".-_:[]") < length)
        return INVALID(error, "a site's name has only ASCII letters, digits, dots and hyphens");
    if (length && address_parse(s->authority, &s->address, error) < 0)
        return PARLOR_EINVAL;
    if (!*s->address.host)
        return INVALID(error, "the address names no site; write it as https://example.org");
    spell_authority(s, !str_equal(s->address.port, usual_port));

    take_page(s, path);
    if (strlen(path) >= sizeof s->root || path[strspn(path, ALPHANUMERIC "/.-_~%+")] ||
        (s->page != PAGE_LOBBY && !*s->code))
        return INVALID(error, "the path in that address is not one of a Parlor site");
    PRINT(s->root, "%s", path);
    PRINT(s->title, "%s://%s%s", s->secure ? "https" : "http", s->authority, s->root);
    return 0;
}

int site_parse(const char *text, site *parsed, parlor_error *error) {
    *parsed = (site){.address = {"localhost", "2048"}};
    if (strstr(text, "://")) {
        char *copy = str_copy(text);
        int status = parse_url(copy, parsed, error);
        free(copy);
        return status;
    }
    if (strchr(text, '/'))
        return INVALID(error, "the address of a page begins with https:// or http://");
    if (address_parse(text, &parsed->address, error) < 0)
        return PARLOR_EINVAL;
    spell_authority(parsed, true);
    PRINT(parsed->title, "%s", parsed->authority);
    return 0;
}
