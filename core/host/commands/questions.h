/* What a person is asked before a command that could cost them their game. */
#ifndef HOST_QUESTIONS_H
#define HOST_QUESTIONS_H

#include "host/clients/client.h"

/* The `question` of parlor_host. */
const char *client_question(const parlor_client *client, const char *command);

#endif
