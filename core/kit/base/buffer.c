#include "kit/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *buffer_text(const buffer *b) {
    return b->length ? b->block + b->start : "";
}

/* Returns the end of the contents, with room for `extra` bytes and a NUL behind it. */
static char *reserve(buffer *b, size_t extra) {
    size_t needed = b->length + extra + 1;
    /* Moving down only when it frees a good share keeps the cost per byte constant. */
    if (b->start + needed > b->capacity && b->start > b->length / 2) {
        memmove(b->block, b->block + b->start, b->length);
        b->start = 0;
    }
    if (!b->block || b->start + needed > b->capacity) {
        b->capacity = MAX(b->start + needed, b->capacity + b->capacity / 2 + 64);
        b->block = mem_resize(b->block, b->capacity, 1);
    }
    return b->block + b->start + b->length;
}

void buffer_append(buffer *b, const char *bytes, size_t length) {
    char *end = reserve(b, length);
    memcpy(end, bytes, length);
    end[length] = '\0';
    b->length += length;
}

void buffer_add(buffer *b, const char *text) {
    buffer_append(b, text, strlen(text));
}

void buffer_print(buffer *b, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    int length = vsnprintf(NULL, 0, pattern, arguments);
    va_end(arguments);
    if (length <= 0)
        return;
    va_start(arguments, pattern);
    vsnprintf(reserve(b, (size_t)length), (size_t)length + 1, pattern, arguments);
    va_end(arguments);
    b->length += (size_t)length;
}

void buffer_join(buffer *b, const char *separator, const char *text) {
    if (b->length)
        buffer_add(b, separator);
    buffer_add(b, text);
}

void buffer_consume(buffer *b, size_t length) {
    b->length -= length;
    b->start = b->length ? b->start + length : 0;
}

void buffer_clear(buffer *b) {
    buffer_consume(b, b->length);
}

void buffer_free(buffer *b) {
    free(b->block);
    *b = (buffer){0};
}
