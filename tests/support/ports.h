/* Loopback ports for servers that cannot choose their own and say which it is. */
#ifndef SUPPORT_PORTS_H
#define SUPPORT_PORTS_H

#include "support/test.h"

/* Nothing listens there yet, and the system gives it to nobody else until the test ends. The server
 * must set SO_REUSEADDR. */
NEVER_NULL const char *free_port(void);

/* The same, as HOST:PORT. */
NEVER_NULL const char *free_address(void);

/* `where` is a port, or ends in one. */
NEVER_NULL const char *port_of(const char *where);
bool is_listening(const char *where);

#endif
