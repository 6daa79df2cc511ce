/* The remote source as a plugin that is linked with the TCP wire. */
#include "remote.h"

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "remote", .version = PARLOR_VERSION,
              .summary = "the source behind parlor watch and parlor join",
              .service = &remote_service);
