/* The remote source as a plugin that is linked with the WebSocket wire. */
#include "remote.h"

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "websocket", .version = PARLOR_VERSION,
              .summary = "lets parlor watch and parlor join reach https:// addresses",
              .service = &remote_service);
