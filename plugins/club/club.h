/* The club of `parlor serve`: accounts, ratings, pairing, races and the daily game. The host stays
 * the referee of every table. All outside store/ runs on the loop, and touches no disk. */
#ifndef CLUB_CLUB_H
#define CLUB_CLUB_H

#include "kit/io/handles.h"
#include "kit/io/mailbox.h"
#include "store/store.h"

#include <parlor/admin.h>
#include <parlor/clock.h>
#include <parlor/hosting.h>
#include <parlor/vitals.h>
#include <sys/queue.h>

typedef struct club club;
typedef struct member member;
typedef struct race race;

TAILQ_HEAD(member_list, member);

/* The thread that has the store, and the errands that wait for it. */
typedef struct clerk {
    store store;
    uv_thread_t thread;
    uv_mutex_t lock;
    uv_cond_t changed;
    STAILQ_HEAD(, errand) waiting;
    bool stopping;
    void (*stopped)(void *club);
    const char *trouble; /* of the latest errand; loop thread only */
} clerk;

/* How often each address may do something. */
typedef struct allowance {
    uint64_t most, span_ms;
    json_t *paid_at; /* by address: when it will have its whole allowance again */
    size_t sweep_at;
} allowance;

struct club {
    parlor_club offered; /* first, so that what the host holds is the club */
    parlor_admin admin;
    parlor_health health;
    const parlor_host *host;
    parlor_hosting *hosting; /* NULL under `parlor admin` */
    parlor_peers *peers;     /* NULL unless the host is one of a site */
    parlor_clock *clock;
    mailbox mail;
    handles handles;
    clerk clerk;
    bool stopping;

    void *members_by_client; /* a tree for tsearch */
    struct member_list members;
    size_t signed_in;
    char *reserved_names;
    allowance registrations, guesses;

    struct member_list seekers; /* of an opponent */
    json_t *far_seekers;        /* by host, what each has last said of its own */
    uv_timer_t pairing_timer;

    TAILQ_HEAD(, race) races;
    uv_timer_t race_timer;
    struct race_listing *race_listing; /* the site's list, while it is being fetched */

    json_t *invitations; /* as keys, the tables that are kept as such */

    uv_timer_t beat_timer, games_timer;
    bool was_cut_off; /* and has yet to note that as downtime */
    bool is_beating, is_taking, has_more_games;
    json_t *downtimes;
    int64_t orders;
    json_t *exclusions; /* as chore_list_exclusions last found them; or NULL */
    uint64_t alive_noted_at;
    json_t *clocks_running; /* as keys, the tables at which a quick clock runs */
};

/* `rest` is what follows the command's name. The handler must have `request` answered. */
typedef void club_command(member *m, parlor_request *request, char *rest);

static inline uint64_t club_now(const club *c) {
    return c->clock->now(c->clock);
}

static inline int64_t club_date(const club *c) {
    return c->clock->date(c->clock);
}

#endif
