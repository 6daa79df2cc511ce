/* A service without its functions. */
#include <parlor/service.h>

static const parlor_service service = {0};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "hollow", .version = "1", .summary = "does nothing",
              .service = &service);
