/* What services can ask of the host: the calls of parlor_host, and the host's extensions. */
#ifndef HOST_CALLS_H
#define HOST_CALLS_H

#include "host/loop/core.h"

/* Makes them known to the core, which hands them to each service that starts. */
void calls_offer(core *c);

#endif
