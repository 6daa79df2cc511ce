/* The `table` message: all about a table but its position. docs/web-server.md lists the fields. */
#ifndef WEB_SUMMARY_H
#define WEB_SUMMARY_H

#include "socket/position.h"

#include <parlor/service.h>

enum { QUESTIONED_COMMANDS = 8 };

/* All that makes one tab's summary differ from another's. */
typedef struct viewpoint {
    dialect dialect;
    uint32_t allowed;
    int seat;
    const char *questions[QUESTIONED_COMMANDS]; /* the host's, each NULL if it has none */
    char name[PARLOR_NAME];
} viewpoint;

viewpoint viewpoint_of(const parlor_host *host, const parlor_client *client, dialect wanted);
bool viewpoints_equal(const viewpoint *a, const viewpoint *b);

/* What is the same for everyone at `table`, which may be NULL, with this count of watchers. */
NEVER_NULL json_t *summary_common(const parlor_table *table, size_t watchers);

/* The whole message. `common` is borrowed. */
NEVER_NULL json_t *summary_from(json_t *common, const viewpoint *from);

#endif
