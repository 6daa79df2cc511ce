/* The services that are running: starting them, telling them of events, and stopping them. */
#ifndef HOST_SERVICES_H
#define HOST_SERVICES_H

#include "host/loop/core.h"

typedef enum service_state {
    SERVICE_RUNNING,
    SERVICE_STOPPING,
    SERVICE_OVERDUE,   /* still stopping, though the user has run out of patience */
    SERVICE_ABANDONED, /* no longer waited for */
    SERVICE_STOPPED
} service_state;

struct service {
    parlor_host host; /* first, so that a host is its service */
    core *core;
    const parlor_plugin *plugin;
    void *instance;
    service_state state;
    table *fed;          /* the table that a source feeds, until it closes */
    service **source_of; /* where that table points back, to be cleared when it stops */
    char *argument;
};

/* A service that has yet to start, so that a source can first be given its table. */
service *service_enlist(core *c, const parlor_plugin *plugin);

/* Returns 0, PARLOR_EINVAL or PARLOR_EFAIL. */
int service_start(service *s, parlor_error *error);

/* Its extension of that name; or NULL, as always unless it is running. */
void *service_extension(const service *s, const char *name);

void service_stop(service *s);
void service_stopped(service *s);

/* The running service that adds a command, or NULL. `*described` is NULL if it only names it. */
service *service_for_command(const core *c, const char *name, const parlor_command **described);

/* The one that sees a command of the host's first, or NULL. */
service *service_filtering(const core *c, const char *name);

void services_tell(core *c, const parlor_event *event);
void services_hurry(core *c);
void services_stop(core *c, bool keepers);
bool services_remain(const core *c, bool keepers);
void services_reap(core *c);

/* Gives up a frontend that two calls in a row have found stopping, and returns it; or NULL. Other
 * services may be storing something, and are always waited for. */
const service *services_abandon_overdue(core *c);

/* Once the loop has ended: frees those too that were given up. */
void services_free(core *c);

#endif
