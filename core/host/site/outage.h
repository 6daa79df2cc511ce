/* When a host loses the database it owns nothing any more, since the others may be taking over. Its
 * guests stay at stranded tables, are told, and are taken back to their games afterwards. */
#ifndef HOST_OUTAGE_H
#define HOST_OUTAGE_H

#include "host/site/shared/site.h"

/* These are calls of parlor_site_listener. */
void outage_begin(void *user);
void outage_end(void *user);
void outage_of_other(void *user, parlor_member host);

#endif
