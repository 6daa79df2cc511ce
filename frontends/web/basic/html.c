#include "basic/html.h"

#include <string.h>

static void add_escaped(buffer *out, const char *text) {
    while (*text) {
        size_t plain = strcspn(text, "<>&\"'");
        buffer_append(out, text, plain);
        text += plain;
        if (*text)
            buffer_print(out, "&#%d;", *text++);
    }
}

void add_html(buffer *out, const char *markup, const char *const *texts) {
    for (const char *slot; *texts && (slot = strchr(markup, '$')); markup = slot + 1) {
        buffer_append(out, markup, (size_t)(slot - markup));
        add_escaped(out, *texts++);
    }
    buffer_add(out, markup);
}
