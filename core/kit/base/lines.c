#include "kit/base/lines.h"

#include <string.h>

void lines_add(lines *reader, const char *bytes, size_t length) {
    buffer_append(&reader->pending, bytes, length);
}

static bool is_blank(const line *l) {
    return strspn(l->text, " \t\r") >= l->length;
}

/* A mark can stand on any line, where files were joined with `cat`. */
static void strip(line *l) {
    if (l->length >= 3 && memcmp(l->text, "\xEF\xBB\xBF", 3) == 0) {
        l->text += 3;
        l->length -= 3;
    }
    if (l->length && l->text[l->length - 1] == '\r')
        l->length--;
}

bool lines_next(lines *reader, line *next) {
    buffer *pending = &reader->pending;
    while (pending->length) {
        const char *text = buffer_text(pending);
        const char *newline = memchr(text, '\n', pending->length);
        size_t length = newline ? (size_t)(newline - text) : pending->length;
        *next = (line){text, length, reader->count + 1, !newline && reader->ended, !reader->begun};
        strip(next);
        bool too_long = next->length > reader->limit;
        bool skipped = reader->skipping;
        if (!newline && !reader->ended && !too_long && !skipped)
            return false;
        buffer_consume(pending, length + (newline != NULL));
        reader->skipping = !newline;
        reader->count += newline != NULL;
        if (too_long)
            next->length = reader->limit + 1;
        if (!skipped && (too_long || !is_blank(next))) {
            reader->begun = true;
            return true;
        }
    }
    buffer_free(pending);
    return false;
}

void lines_free(lines *reader) {
    buffer_free(&reader->pending);
}

/* On the short lines of a log, this takes a fraction of the time of memmem(). */
bool line_has(const line *l, const char *part, char rare) {
    size_t length = strlen(part), before = (size_t)(strchr(part, rare) - part);
    if (l->length < length)
        return false;
    const char *end = l->text + l->length - length + before + 1;
    for (const char *at = l->text + before; (at = memchr(at, rare, (size_t)(end - at))); at++)
        if (*(at - before) == *part && memcmp(at - before, part, length) == 0)
            return true;
    return false;
}
