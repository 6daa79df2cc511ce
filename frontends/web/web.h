/* The browser frontend. A socket passes the listener, is handed to libwebsockets by the server, and
 * then either becomes a tab, or carries one request to the routes and returns to the listener. */
#ifndef WEB_H
#define WEB_H

#include "basic/sessions.h"
#include "http/downloads.h"
#include "http/listener.h"
#include "http/origin_check.h"
#include "http/reach.h"
#include "http/theme_css.h"
#include "server.h"
#include "socket/tabs.h"

#include <parlor/service.h>

typedef struct web {
    const parlor_host *host;
    parlor_vitals *vitals;
    listener listener;
    origin_check origin_check;
    server server;
    theme_css theme_css;
    tabs tabs;
    sessions sessions;
    downloads downloads;
    char public_url[REACH_URL]; /* without a final slash; or "" */
    uint64_t max_upload;
    bool is_one_of_many;     /* of the hosts of a site */
    json_t *games;           /* as the `games` command lists them */
    parlor_client *enquirer; /* asks for that list, and then goes */
    int parts_open;
} web;

#endif
