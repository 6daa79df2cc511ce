/* Takes up the tables of a host that has gone, with their seats held. */
#ifndef HOST_ADOPTION_H
#define HOST_ADOPTION_H

#include "host/site/shared/site.h"

/* The `adopted` of parlor_site_listener. */
void adoption_begin(void *user, const parlor_orphan *orphan);

#endif
