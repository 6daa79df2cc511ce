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
