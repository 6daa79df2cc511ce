/* Finds a peer that has vanished. The kernel cannot: a proxy goes on acknowledging for it. So a
 * peer that has been silent is pinged, and given up if it stays silent. */
#ifndef KIT_LIVENESS_H
#define KIT_LIVENESS_H

#include "kit/base/common.h"

/* Times are milliseconds on the loop's clock. */
typedef struct liveness {
    uint64_t since; /* it was last heard from, or pinged if `pinged` */
    bool pinged;
} liveness;

typedef enum liveness_verdict { LIVENESS_FINE, LIVENESS_PING, LIVENESS_GONE } liveness_verdict;

enum {
    LIVENESS_CHECKS = 5,         /* in each span of `limit`, for a peer to be given up within it */
    LIVENESS_MOST_QUIET = 40000, /* proxies commonly cut a link that has been silent for a minute */
};

static inline void liveness_heard(liveness *l, uint64_t now) {
    *l = (liveness){.since = now};
}

/* The time to answer counts from the ping, so a pause of our own is not held against the peer. */
static inline liveness_verdict liveness_check(liveness *l, uint64_t now, uint64_t limit) {
    if (l->pinged)
        return now - l->since >= limit / 2 ? LIVENESS_GONE : LIVENESS_FINE;
    if (now - l->since < MIN(limit / LIVENESS_CHECKS, LIVENESS_MOST_QUIET))
        return LIVENESS_FINE;
    *l = (liveness){.since = now, .pinged = true};
    return LIVENESS_PING;
}

#endif
