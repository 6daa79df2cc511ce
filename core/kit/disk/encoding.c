#include "kit/disk/encoding.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

static const char *utf16_kind(const char *bytes, size_t length) {
    if (length < 2)
        return NULL;
    if (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1]))
        return "UTF-16LE";
    return memcmp(bytes, "\xFE\xFF", 2) == 0 || (!bytes[0] && bytes[1]) ? "UTF-16BE" : NULL;
}

static void add_without_mark(buffer *text, const char *bytes, size_t length) {
    size_t mark = length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    buffer_append(text, bytes + mark, length - mark);
}

bool encoding_decode(buffer *text, const char *bytes, size_t length) {
    const char *encoding = utf16_kind(bytes, length);
    if (!encoding) {
        add_without_mark(text, bytes, length);
        return true;
    }
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    size_t room = length / 2 * 3;
    char *converted = mem_alloc(room, 1), *from = (char *)bytes, *to = converted;
    bool whole = iconv(converter, &from, &length, &to, &room) != (size_t)-1;
    add_without_mark(text, converted, (size_t)(to - converted));
    free(converted);
    iconv_close(converter);
    return whole;
}
