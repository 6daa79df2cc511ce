#include "terminal/clipboard.h"

#include <string.h>

static void add_base64(buffer *out, const char *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0, length = strlen(text); at < length; at += 3) {
        size_t taken = MIN(length - at, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < taken; i++)
            bits |= (uint32_t)(unsigned char)text[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            buffer_append(out, i <= taken ? &digits[bits >> (18 - 6 * i) & 63] : "=", 1);
    }
}

void clipboard_offer(spool *to, const char *text) {
    buffer sequence = {0};
    buffer_add(&sequence, "\033]52;c;");
    add_base64(&sequence, text);
    buffer_add(&sequence, "\a");
    spool_send_text(to, buffer_text(&sequence));
    buffer_free(&sequence);
}
