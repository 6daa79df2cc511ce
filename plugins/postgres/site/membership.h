/* This host's life as a member of the site: it renews its lease, takes its share of the orphans,
 * and leaves. After any failure it gives up all that it has and returns as a new member, so nothing
 * ever has to be tried again in doubt. */
#ifndef POSTGRES_MEMBERSHIP_H
#define POSTGRES_MEMBERSHIP_H

#include "site/directory.h"
#include "site/enrolment.h"
#include "store/journal.h"
#include "store/records.h"

#include <parlor/clock.h>

typedef struct membership {
    parlor_site offered; /* first, so that what the host holds is this */
    const parlor_host *host;
    const parlor_clock *clock;
    server *server;
    mailbox *mail;
    const parlor_site_listener *listener; /* NULL until the host listens, and once it has left */
    void *user;

    handles handles;
    writer writer;
    journal journal;
    records records;
    post post;
    roster roster;
    directory directory;

    parlor_member member; /* the latest, even while it is cut off */
    wire *wires[WIRES];   /* NULL while it is */
    uv_timer_t timer;
    uint64_t asked_at, renewed_at; /* when a renewal was sent: the latest, and the last that held */
    bool is_renewing, renews_again, is_adopting;

    enrolment enrolment;
    uv_thread_t enroller;
    bool is_enrolling;
    bool is_leaving;
    void (*closed)(void *user);
    void *closed_user;
} membership;

void membership_open(membership *m, const parlor_host *host, server *s, mailbox *mail);

/* Blocks. Returns 0 or PARLOR_EFAIL. */
int membership_join(membership *m, parlor_error *error);

/* The `leave` of parlor_site. */
void membership_leave(membership *m);

/* Leaves, unless it has, and calls `closed` once that is stored or has failed. */
void membership_close(membership *m, void (*closed)(void *user), void *user);

/* Once the mailbox has closed too. */
void membership_free(membership *m);

static inline bool membership_is_whole(const membership *m) {
    return m->wires[FOR_LEASE] != NULL;
}

#endif
