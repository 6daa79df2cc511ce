/* Bytes that are appended at the back and consumed from the front. All zeroes is an empty one. */
#ifndef KIT_BUFFER_H
#define KIT_BUFFER_H

#include "kit/base/common.h"

typedef struct buffer {
    char *block;
    size_t start;
    size_t length;
    size_t capacity;
} buffer;

/* The contents, followed by a NUL. Valid until the next append. */
NEVER_NULL const char *buffer_text(const buffer *b);

void buffer_append(buffer *b, const char *bytes, size_t length);
void buffer_add(buffer *b, const char *text);
PRINTF_LIKE(2, 3) void buffer_print(buffer *b, const char *pattern, ...);

/* Adds `text`, after `separator` unless the buffer is empty. */
void buffer_join(buffer *b, const char *separator, const char *text);

void buffer_consume(buffer *b, size_t length);
void buffer_clear(buffer *b);
void buffer_free(buffer *b);

#endif
