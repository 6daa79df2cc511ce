#include "kit/disk/ini.h"

#include "kit/base/text.h"
#include "kit/disk/files.h"

#include <ini.h>
#include <string.h>

typedef struct reading {
    char *rest;
    char *line; /* the one that inih is looking at, whole */
    int number;
    int refused; /* the line whose entry was not taken, or 0 */
    ini_taker *take;
    void *user;
    parlor_error *error;
} reading;

/* Text copied from a web page brings no-break spaces, which nobody can see. Page breaks count as
 * indentation with inih. */
static char *with_plain_spaces(char *text) {
    for (char *space = text; (space = strpbrk(space, "\f\v"));)
        *space = ' ';
    for (char *space = text; (space = strstr(space, "\xC2\xA0"));) {
        *space++ = ' ';
        memmove(space, space + 1, strlen(space));
    }
    return text;
}

/* inih joins an indented line to the one before and reads the tail of a long line as a new one.
 * So it gets each line trimmed and cut to its buffer, and values are read from the whole line. */
static char *next_line(char *to, int size, void *user) {
    reading *r = user;
    if (!r->rest || r->refused)
        return NULL;
    r->line = text_trim(with_plain_spaces(strsep(&r->rest, "\n")));
    r->number++;
    print_into(to, (size_t)size - 1, "%s", r->line);
    return to;
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

/* A '#' that begins a value is a colour's, unless a space follows it. */
static void cut_comment(char *value) {
    for (char *c = value; *c; c++) {
        bool comment = c == value ? *c == ';' || (*c == '#' && (!c[1] || is_blank(c[1])))
                                  : is_blank(c[-1]) && (*c == ';' || *c == '#');
        if (comment) {
            *c = '\0';
            return;
        }
    }
}

static int unwrap(char **value, parlor_error *error) {
    static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    for (size_t i = 0; i < COUNT_OF(quotes); i++) {
        size_t width = strlen(quotes[i][0]);
        if (strncmp(*value, quotes[i][0], width) != 0)
            continue;
        *value += width;
        for (char *end = *value; (end = strstr(end, quotes[i][1])); end += width)
            if (strchr(";#", end[width + strspn(end + width, " \t")])) {
                *end = '\0';
                return 0;
            }
        return INVALID(error, "the value begins with %s but does not end with %s", quotes[i][0],
                       quotes[i][1]);
    }
    cut_comment(*value);
    *value = text_trim(*value);
    return 0;
}

static const char *fold(char *name) {
    text_lower(name);
    for (char *bar = name; (bar = strchr(bar, '_'));)
        *bar = '-';
    return text_trim(name + strspn(name, "-"));
}

static int on_pair(void *user, const char *section, const char *key, const char *cut_value) {
    reading *r = user;
    char *separator = strpbrk(r->line, "=:");
    if (!separator) /* inih has taken the line for the rest of the one before */
        return false;
    char own_section[64], own_key[64];
    PRINT(own_section, "%s", section);
    PRINT(own_key, "%s", key);
    char *value = text_trim(separator + 1);
    if (unwrap(&value, r->error) < 0 ||
        r->take(r->user, &(ini_entry){fold(own_section), fold(own_key), value, r->number},
                r->error) < 0)
        r->refused = r->number;
    return !r->refused;
}

int ini_read(const char *path, ini_taker *take, void *user, parlor_error *error) {
    buffer text = {0};
    if (read_text_file(path, &text, error) < 0)
        return PARLOR_EINVAL;
    reading r = {.rest = text.block, .take = take, .user = user, .error = error};
    int fault = ini_parse_stream(next_line, &r, on_pair, &r);
    buffer_free(&text);
    if (fault && fault != r.refused)
        set_error(error, "expected NAME = VALUE, a [section], or a comment after ; or #");
    return fault ? INVALID(error, "%s:%d: %s", path, fault, error->message) : 0;
}
