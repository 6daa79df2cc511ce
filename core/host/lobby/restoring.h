/* When a host starts, brings back the tables that were open when it stopped. That happens off the
 * loop and after it has begun to listen, so nobody is kept out and no hold runs out meanwhile.
 * On a site, those tables are orphans instead: see site/owner/adoption.h. */
#ifndef HOST_RESTORING_H
#define HOST_RESTORING_H

#include "host/clients/client.h"

/* Once every service has started. Guests wait for it for a moment at most. */
void restoring_begin(core *c);

/* Has the client's command run again in a moment, when more may be known. */
void restoring_ask_again(parlor_client *client);

/* Does that and returns true, if tables are still coming back. */
bool restoring_awaited_by(parlor_client *client);

/* Tells the operator of a log that cannot be continued. */
void restoring_warn(core *c, parlor_error *cause);

/* On the way out, and once the loop has closed. */
void restoring_halt(core *c);
void restoring_free(core *c);

#endif
