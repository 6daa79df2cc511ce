/* How a host is doing, for a load balancer and for monitoring. There are two extensions:
 *
 * - The host offers parlor_vitals.
 * - Each service that stores things may offer parlor_health, through which the host asks it.
 *
 * Loop thread only, and nothing here waits for a disk. The first is alive for as long as the
 * parlor_host that gave it, and the second until its service's `stop`. A taker is called before the
 * call returns, and borrows its texts.
 *
 * The structs never change: a later design gets another name. */
#ifndef PARLOR_VITALS_H
#define PARLOR_VITALS_H

#include <parlor/plugin.h>

#define PARLOR_VITALS "vitals/1"
#define PARLOR_HEALTH "health/1"

typedef struct parlor_health parlor_health;
struct parlor_health {
    /* NULL while it can store things. Else the cause as one constant word that anyone may see, such
     * as "full", "read-only", "locked" or "failing". */
    const char *(*trouble)(parlor_health *self);
};

typedef struct parlor_figures {
    uint64_t connections; /* clients that `admit` has made, and that have not gone */
    uint64_t most_connections;
    uint64_t tables;
    uint64_t most_tables;
    uint64_t skipped; /* events that slow watchers have missed so far */
} parlor_figures;

/* `trouble` is as parlor_health gives it. */
typedef void parlor_health_taker(void *user, const char *plugin, const char *trouble);
typedef void parlor_refusal_taker(void *user, const char *code, uint64_t count);

typedef struct parlor_vitals parlor_vitals;
struct parlor_vitals {
    /* NULL while the host takes moves and can store them. Else "stopping", or the first trouble of
     * a service. */
    const char *(*trouble)(parlor_vitals *self);
    /* Calls `take` for each service that offers parlor_health. */
    void (*health)(parlor_vitals *self, parlor_health_taker *take, void *user);
    void (*figures)(parlor_vitals *self, parlor_figures *figures);
    /* Calls `take` for each code of an `error` that has been sent, and of a connection that has
     * been turned away. There are at most 64. */
    void (*refusals)(parlor_vitals *self, parlor_refusal_taker *take, void *user);
    /* Counts a refusal that a service has made by itself. `code` is no text of a guest's. */
    void (*refused)(parlor_vitals *self, const char *code);
};

#endif
