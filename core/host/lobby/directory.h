/* The list of open tables, as `list` and a host's greeting give it. */
#ifndef HOST_DIRECTORY_H
#define HOST_DIRECTORY_H

#include "host/tables/table.h"

/* Whether anyone may find and watch it. `t` may be NULL. */
bool directory_has(const table *t);

/* A page, from 1. */
void directory_reply(parlor_client *client, uint64_t page);

#endif
