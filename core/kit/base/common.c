#include "kit/base/common.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void *or_abort(void *block) {
    if (!block) {
        fputs("parlor: out of memory\n", stderr);
        abort();
    }
    return block;
}

void *mem_alloc(size_t count, size_t size) {
    return or_abort(calloc(MAX(count, 1), MAX(size, 1)));
}

void *mem_resize(void *block, size_t count, size_t size) {
    return or_abort(reallocarray(block, MAX(count, 1), MAX(size, 1)));
}

char *str_copy(const char *text) {
    return or_abort(strdup(text));
}

char *str_format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *text = NULL;
    int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    return or_abort(length < 0 ? NULL : text);
}

void *mem_grow(void *array, size_t *capacity, size_t index, size_t size) {
    if (array && index < *capacity)
        return array;
    size_t larger = MAX(MAX(*capacity * 2, index + 1), 8);
    char *grown = mem_resize(array, larger, size);
    memset(grown + *capacity * size, 0, (larger - *capacity) * size);
    *capacity = larger;
    return grown;
}

PRINTF_LIKE(3, 0) static void print_list(char *to, size_t size, const char *pattern, va_list list) {
    if (vsnprintf(to, size, pattern, list) < (int)size || size < 2)
        return;
    size_t last = size - 2;
    while (last > 0 && (to[last] & 0xC0) == 0x80)
        last--;
    if (to[last] & 0x80)
        to[last] = '\0';
}

void print_into(char *to, size_t size, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    print_list(to, size, pattern, arguments);
    va_end(arguments);
}

void set_error_list(parlor_error *error, const char *pattern, va_list arguments) {
    parlor_error fresh;
    print_list(fresh.message, sizeof fresh.message, pattern, arguments);
    *error = fresh;
}

void set_error(parlor_error *error, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    set_error_list(error, pattern, arguments);
    va_end(arguments);
}

bool str_equal(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

bool str_ends_with(const char *text, const char *end) {
    size_t length = strlen(text);
    return length >= strlen(end) && str_equal(text + length - strlen(end), end);
}

bool parse_number(const char *text, uint64_t *number) {
    if (!*text || text[strspn(text, "0123456789")])
        return false;
    errno = 0;
    *number = strtoull(text, NULL, 10);
    return errno == 0;
}

int64_t unix_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}
