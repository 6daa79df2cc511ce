/* Finds the host that has what a command names, and has the command run there. */
#ifndef HOST_FINDING_H
#define HOST_FINDING_H

#include "host/site/shared/site.h"

/* Each returns true if it has taken the command over. It returns false on a lone host; if this host
 * has the seat; and when the command runs again because no host has what it names. */
bool finding_code(parlor_client *client, const char *code);
bool finding_token(parlor_client *client, const char *token);

/* The `look` of parlor_peers. */
bool finding_for_club(parlor_request *request, const char *code);

#endif
