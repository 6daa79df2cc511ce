/* parlor/sql.h on PostgreSQL. */
#ifndef POSTGRES_SESSIONS_H
#define POSTGRES_SESSIONS_H

#include "link/link.h"

typedef struct sessions {
    parlor_sql offered; /* first, so that what services hold is this */
    server *server;
} sessions;

void sessions_open(sessions *all, server *s);

#endif
