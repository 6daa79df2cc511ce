/* Finding and listing places. A guest may pass on a code the moment that they have it, so a list,
 * and a search that has failed, first have all hosts store what they have published. */
#ifndef POSTGRES_DIRECTORY_H
#define POSTGRES_DIRECTORY_H

#include "site/roster.h"

STAILQ_HEAD(search_list, search);

typedef struct directory {
    roster *roster;
    wire *wire; /* NULL while the host is cut off */
    pace pace;
    struct search_list unasked, asked;
} directory;

void directory_open(directory *d, handles *group, roster *r);

/* With NULL, it answers all that has yet to be asked. */
void directory_attach(directory *d, wire *w);

/* As in parlor_site. */
void directory_find(directory *d, const char *key, parlor_owner_taker *take, void *user);
void directory_list(directory *d, bool tables, size_t first, size_t count,
                    parlor_listing_taker *take, void *user);

#endif
