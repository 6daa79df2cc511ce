/* Parlor's tables are in a schema of their own, `parlor`. The folder sql/ has them. */
#ifndef POSTGRES_SCHEMA_H
#define POSTGRES_SCHEMA_H

#include "link/link.h"

/* Creates them unless another host has, and refuses newer ones untouched. Returns 0 or
 * PARLOR_EFAIL. */
int schema_bring_up_to_date(db_link *l, parlor_error *error);

#endif
