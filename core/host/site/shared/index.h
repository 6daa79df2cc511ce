/* Finds what two hosts know by a number: visits, delegates and relayed tables. */
#ifndef HOST_SITE_INDEX_H
#define HOST_SITE_INDEX_H

#include <parlor/site.h>
#include <sys/queue.h>

/* The first member of whatever two hosts know by a number. */
typedef struct keyed {
    parlor_member host; /* the other one */
    uint64_t number;
    TAILQ_ENTRY(keyed) in_index;
} keyed;

typedef struct site_index {
    void *tree; /* for tsearch */
    TAILQ_HEAD(, keyed) all;
} site_index;

void index_add(site_index *x, keyed *k);
void index_remove(site_index *x, keyed *k);

void *index_find(const site_index *x, parlor_member host, uint64_t number); /* or NULL */

/* For each of that host's, or with 0 for all. `take` may remove the one that it is given. */
void index_visit(site_index *x, parlor_member host, void (*take)(void *item));

#endif
