/* The list of tables: this host's own, or on a site those of all its hosts. */
#ifndef HOST_LISTING_H
#define HOST_LISTING_H

#include "host/site/shared/site.h"

/* As directory_reply. While the host is cut off, the list is empty and says why. */
void listing_reply(parlor_client *client, uint64_t page, size_t size);

#endif
