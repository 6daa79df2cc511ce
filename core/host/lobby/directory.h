/* The list of open tables, as `list` and a host's greeting give it. */
#ifndef HOST_DIRECTORY_H
#define HOST_DIRECTORY_H

#include "host/tables/table.h"

enum { DIRECTORY_PAGE = 100 }; /* which keeps a reply within a line's limit */

/* Whether anyone who has its code may watch it. `t` may be NULL. */
bool directory_has(const table *t);

bool directory_lists(const table *t);

/* A table's line of JSON, valid until the table changes. */
const char *directory_entry(table *t);

/* The highest is listed first. */
int64_t directory_interest(const table *t);

/* A page, from 1, of `size` tables: at most DIRECTORY_PAGE. */
void directory_reply(parlor_client *client, uint64_t page, size_t size);

/* A list of that table alone. */
void directory_reply_one(parlor_client *client, table *t);

#endif
