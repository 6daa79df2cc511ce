/* Finds the handler for a command line, in one table that describes them all. */
#ifndef HOST_DISPATCH_H
#define HOST_DISPATCH_H

#include "host/clients/client.h"

void command_run(parlor_client *client, const queued_line *queued);

/* Whether a game cannot have a move of that name. */
bool command_is_reserved(const char *name);

#endif
