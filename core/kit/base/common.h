/* Memory, errors, numbers and the clock. */
#ifndef KIT_COMMON_H
#define KIT_COMMON_H

#include <parlor/plugin.h>
#include <stdarg.h>
#include <sys/param.h> /* MIN and MAX */

/* What is meant when nobody names a game. Nothing else here may depend on which game it is. */
#define DEFAULT_GAME "2048"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)
#define CONTAINER_OF(pointer, type, member)                                                        \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first), nonnull(text)))
#define NEVER_NULL __attribute__((returns_nonnull))

/* These abort when memory runs out: every size that outsiders control is capped beforehand. */
NEVER_NULL void *mem_alloc(size_t count, size_t size); /* zeroed */
NEVER_NULL void *mem_resize(void *block, size_t count, size_t size);
NEVER_NULL char *str_copy(const char *text);
NEVER_NULL PRINTF_LIKE(1, 2) char *str_format(const char *pattern, ...);

/* Returns `array`, grown if need be so that `index` is in it. New elements are zeroed. */
NEVER_NULL void *mem_grow(void *array, size_t *capacity, size_t index, size_t size);

/* snprintf for text that may be cut short, though never inside a UTF-8 sequence. */
PRINTF_LIKE(3, 4) void print_into(char *to, size_t size, const char *pattern, ...);
#define PRINT(array, ...) print_into(array, sizeof(array), __VA_ARGS__)

/* The arguments may include the error's own message. */
PRINTF_LIKE(2, 3) void set_error(parlor_error *error, const char *pattern, ...);
PRINTF_LIKE(2, 0) void set_error_list(parlor_error *error, const char *pattern, va_list arguments);
#define FAIL(error, ...) (set_error(error, __VA_ARGS__), PARLOR_EFAIL)
#define INVALID(error, ...) (set_error(error, __VA_ARGS__), PARLOR_EINVAL)

bool str_equal(const char *a, const char *b);
bool str_ends_with(const char *text, const char *end);

/* Decimal digits only: no sign, space or overflow. */
bool parse_number(const char *text, uint64_t *number);

int64_t unix_milliseconds(void);

/* The generator behind all chance: output number `index`, from 1, of SplitMix64 at `seed`. */
static inline uint64_t split_mix(uint64_t seed, uint64_t index) {
    uint64_t z = seed + index * 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
}

#endif
