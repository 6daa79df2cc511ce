/* The club's commands, and those of the host's that it sees first. */
#ifndef CLUB_COMMANDS_H
#define CLUB_COMMANDS_H

#include "club.h"

extern const parlor_command club_commands[];

/* The `command` of the service. */
void commands_run(void *instance, parlor_request *request, const char *line);

#endif
