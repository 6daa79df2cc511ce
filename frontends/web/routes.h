/* Decides whether a request is let in, and who answers it. */
#ifndef WEB_ROUTES_H
#define WEB_ROUTES_H

#include "server.h"

void route_request(connection *c, const char *path);

/* Returns false if the body has taken too long. */
bool route_body(connection *c, const char *bytes, size_t length);
void route_body_end(connection *c);

/* Returns false if it has sent a refusal. */
bool route_upgrade(connection *c, const char *protocol);

#endif
