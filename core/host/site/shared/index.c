#include "host/site/shared/index.h"

#include <search.h>
#include <stdlib.h>

static int by_key(const void *a, const void *b) {
    const keyed *first = a, *second = b;
    if (first->number != second->number)
        return first->number < second->number ? -1 : 1;
    return (first->host > second->host) - (first->host < second->host);
}

void index_add(site_index *x, keyed *k) {
    if (!tsearch(k, &x->tree, by_key))
        abort();
    TAILQ_INSERT_TAIL(&x->all, k, in_index);
}

void index_remove(site_index *x, keyed *k) {
    tdelete(k, &x->tree, by_key);
    TAILQ_REMOVE(&x->all, k, in_index);
}

void *index_find(const site_index *x, parlor_member host, uint64_t number) {
    void *const *node = tfind(&(keyed){.host = host, .number = number}, &x->tree, by_key);
    return node ? *node : NULL;
}

void index_visit(site_index *x, parlor_member host, void (*take)(void *item)) {
    for (keyed *k = TAILQ_FIRST(&x->all), *next; k; k = next) {
        next = TAILQ_NEXT(k, in_index);
        if (!host || k->host == host)
            take(k);
    }
}
