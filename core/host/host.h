/* The host as a whole: it is opened, services are started on it, and it runs until the way out has
 * been walked. Each turn of the loop gives every layer its go, from here. */
#ifndef HOST_HOST_H
#define HOST_HOST_H

#include "host/loop/core.h"

core *host_open(catalog *plugins, settings *s, bool serving);

/* From here on SIGINT, SIGTERM and SIGHUP begin the way out. */
void host_catch_signals(core *c);

/* At start-up: brings the first clients to their table, so that they see its game begin. */
void host_greet_clients(core *c);

/* Runs the loop to its end, frees the core and returns the exit status. A start-up that failed
 * calls notice_failure and core_quit, and then comes here too. */
int host_run(core *c);

#endif
