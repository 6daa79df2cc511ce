/* Those who wait for the same thing. */
#ifndef POSTGRES_AWAITERS_H
#define POSTGRES_AWAITERS_H

#include "kit/base/common.h"

#include <stdlib.h>

typedef struct awaiter {
    void (*done)(void *user);
    void *user;
    bool in_any_case; /* else it is called only if the thing has happened */
} awaiter;

/* All zeroes is an empty list. */
typedef struct awaiters {
    awaiter *items;
    size_t count, capacity;
} awaiters;

static inline void awaiters_add(awaiters *list, awaiter a) {
    list->items = mem_grow(list->items, &list->capacity, list->count, sizeof a);
    list->items[list->count++] = a;
}

/* Empties the list first, so that they can wait again. */
static inline void awaiters_call(awaiters *list, bool has_happened) {
    awaiters due = *list;
    *list = (awaiters){0};
    for (size_t i = 0; i < due.count; i++)
        if (has_happened || due.items[i].in_any_case)
            due.items[i].done(due.items[i].user);
    free(due.items);
}

#endif
