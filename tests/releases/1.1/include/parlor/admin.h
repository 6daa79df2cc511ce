/* What `parlor admin` asks of a service: an extension that the service offers. The service is
 * started beside the ledger, without any frontend, and perhaps while a host is running.
 *
 * The service owns the struct, which is alive until its `stop` and never changes. */
#ifndef PARLOR_ADMIN_H
#define PARLOR_ADMIN_H

#include <parlor/plugin.h>

#define PARLOR_ADMIN "admin/1"

typedef struct parlor_admin parlor_admin;
struct parlor_admin {
    /* Loop thread, before the loop runs; blocks. The texts are borrowed, and `operand` is "" for a
     * verb that has none. `said` gets a line for the operator, which is the cause if it fails.
     * Returns 0, PARLOR_EINVAL or PARLOR_EFAIL. */
    int (*run)(parlor_admin *self, const char *verb, const char *operand, parlor_error *said);
};

#endif
