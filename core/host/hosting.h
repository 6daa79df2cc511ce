/* The host's side of parlor/hosting.h. */
#ifndef HOST_HOSTING_H
#define HOST_HOSTING_H

#include "host/loop/core.h"

/* NULL unless the host is serving. */
parlor_hosting *hosting_offer(core *c);

/* The `open_table` of parlor_host. */
int hosting_open_table(core *c, const char *game, parlor_client *const *guests, size_t count,
                       parlor_error *error);

#endif
