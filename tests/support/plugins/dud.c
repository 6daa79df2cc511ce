/* A frontend that never starts. */
#include "kit/base/common.h"

#include <parlor/service.h>

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    return FAIL(error, "the lamp is out");
}

static void stop(void *instance) {
    const parlor_host *host = instance;
    host->stopped(host);
}

static const parlor_service service = {
    .flags = PARLOR_SERVICE_FRONTEND, .start = start, .stop = stop};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "dud", .version = "1", .summary = "never starts",
              .service = &service);
