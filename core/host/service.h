/* Running services, and the host table that each is given. */
#ifndef HOST_SERVICE_H
#define HOST_SERVICE_H

#include "host/core.h"

typedef enum service_state { SERVICE_RUNNING, SERVICE_STOPPING, SERVICE_STOPPED } service_state;

struct service {
    parlor_host host; /* first, so that a host is its service */
    core *core;
    const parlor_plugin *plugin;
    void *instance;
    service_state state;
    table *fed; /* the table that a source feeds, until it closes */
    char *argument;
};

/* Each returns 0, PARLOR_EINVAL or PARLOR_EFAIL. */
int service_start(core *c, const parlor_plugin *plugin, parlor_error *error);
int source_start(const parlor_plugin *plugin, table *fed, const char *argument, int descriptor,
                 parlor_error *error);

void service_stop(service *s);

/* The running service that adds `command`, or NULL. */
service *service_for_command(const core *c, const char *command);

void services_tell(core *c, const parlor_event *event);
void services_hurry(core *c);
void services_stop(core *c, bool keepers);
bool services_remain(const core *c, bool keepers);
void services_reap(core *c);

#endif
