/* The browser frontend. A socket passes the gate, is handed to libwebsockets by the server, and
 * then either carries one request to the routes or becomes a tab. */
#ifndef WEB_H
#define WEB_H

#include "basic.h"
#include "gate.h"
#include "guard.h"
#include "palette.h"
#include "room.h"
#include "server.h"

#include <parlor/service.h>

typedef struct web {
    const parlor_host *host;
    gate gate;
    guard guard;
    server server;
    palette palette;
    rooms rooms;
    sessions sessions;
    uint64_t max_upload;
    json_t *games;           /* as the `games` command lists them */
    parlor_client *enquirer; /* asks for that list, and then goes */
    int parts_open;
} web;

#endif
