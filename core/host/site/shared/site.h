/* One of several hosts that share a database. Each table has one owner, which referees it just as a
 * lone host would. A guest whose table is at another host is a **traveller**: their commands are
 * run there by a **delegate**, which is a client like any other. The owner sends each host one
 * **stream** of the table's events, and there a **relayed** table shows them to all who are at it.
 *
 * This folder has what the two sides share. site/guests is the side of the guest's own host, and
 * site/owner that of the table's. */
#ifndef HOST_SITE_H
#define HOST_SITE_H

#include "host/clients/client.h"
#include "host/site/shared/index.h"

typedef struct site {
    parlor_peers offered; /* first, so that what the club holds is the site */
    core *core;
    const parlor_host *host;
    parlor_site *keeper;
    parlor_member self; /* 0 while it is cut off */
    handles handles;
    size_t questions;                 /* that the keeper has yet to answer */
    void (*answered)(struct site *s); /* once it is stopping: is called after each of those */

    site_index visits, delegates, relays;
    uint64_t visits_made;
    TAILQ_HEAD(, traveller) travellers;
    json_t *stranded; /* by code, the slots of relayed tables that have no owner */

    size_t adopting;
    struct client_list seeking; /* their command runs again when its table may have an owner */
    host_timer seeking_timer;
    LIST_HEAD(, listed_page) pages;
} site;

/* For structs that were zeroed, padding and all, before they were filled in. */
bool same_bytes(const void *a, const void *b, size_t size);

/* For each answer of the keeper's, once it has been dealt with. */
void site_note_answer(site *s);

/* Those who wait for a place to be taken up try again. `s` is the site, so a timer can call it. */
void site_wake_seekers(void *s);

#endif
