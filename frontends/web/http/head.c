#include "http/head.h"

#include <string.h>

bool head_is_http_1_1(const buffer *head) {
    static const char ending[] = " HTTP/1.1\r\n";
    const char *text = buffer_text(head);
    return memmem(text, MIN(strcspn(text, "\n") + 1, head->length), ending, strlen(ending));
}

bool head_may_have_body(const buffer *head) {
    const char *text = buffer_text(head);
    bool reads = strncmp(text, "GET ", 4) == 0 || strncmp(text, "HEAD ", 5) == 0;
    return !reads || strlen(text) < head->length || strcasestr(text, "content-length:") ||
           strcasestr(text, "transfer-encoding:");
}

static bool offers_other_upgrade(const char *line) {
    static const char name[] = "upgrade:", wanted[] = "websocket";
    if (strncasecmp(line, name, strlen(name)) != 0)
        return false;
    const char *value = line + strlen(name);
    return strncasecmp(value + strspn(value, " \t"), wanted, strlen(wanted)) != 0;
}

void head_decline_upgrades(buffer *head) {
    buffer kept = {0};
    const char *end = buffer_text(head) + head->length;
    for (const char *line = buffer_text(head), *next; line < end; line = next) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        next = newline ? newline + 1 : end;
        if (!offers_other_upgrade(line))
            buffer_append(&kept, line, (size_t)(next - line));
    }
    buffer_free(head);
    *head = kept;
}

char *head_values(const buffer *head, const char *name) {
    buffer values = {0};
    size_t length = strlen(name);
    const char *end = buffer_text(head) + head->length;
    for (const char *line = buffer_text(head); (line = memchr(line, '\n', (size_t)(end - line)));)
        if (strncasecmp(++line, name, length) == 0 && line[length] == ':') {
            const char *value = line + length + 1;
            buffer_add(&values, values.length ? "," : "");
            buffer_append(&values, value, strcspn(value, "\r\n"));
        }
    char *joined = str_copy(buffer_text(&values));
    buffer_free(&values);
    return joined;
}

/* Returns what follows `prefix` if that is a whole number of the path's segments, else `path`. */
static const char *past_prefix(const char *path, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(path, prefix, length) == 0 && path[length] && strchr("/? ", path[length])
               ? path + length
               : path;
}

void head_simplify_target(buffer *head, const char *prefix) {
    static const char profile[] = "/player/", for_basic[] = "?basic ";
    const char *text = buffer_text(head), *target = text + strcspn(text, " \r\n");
    if (strncmp(target++, " /", 2) != 0)
        return;
    buffer kept = {0};
    buffer_append(&kept, text, (size_t)(target - text));
    const char *rest = past_prefix(target, prefix);
    if (strncmp(rest, profile, strlen(profile)) == 0) {
        buffer_add(&kept, profile);
        rest += strcspn(rest, "? \r\n");
        if (strncmp(rest, for_basic, strlen(for_basic)) != 0)
            rest += strcspn(rest, " \r\n");
    } else if (*rest != '/') {
        buffer_add(&kept, "/");
    }
    buffer_append(&kept, rest, head->length - (size_t)(rest - text));
    buffer_free(head);
    *head = kept;
}
