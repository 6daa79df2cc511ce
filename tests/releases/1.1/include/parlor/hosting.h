/* What a club is built on. The host stays the referee of each table; who people are, whom they meet
 * and what follows from their results is left to a service. There are two extensions:
 *
 * - Under `parlor serve`, the host offers parlor_hosting.
 * - One service with PARLOR_SERVICE_LATE may offer parlor_club, through which the host asks it.
 *
 * Loop thread only. The first is alive for as long as the parlor_host that gave it, and the second
 * is asked until its service's `stop`. All that is passed either way is borrowed for the call. What
 * the host returns is its own, to be copied before the loop goes on, unless a call says otherwise;
 * a table may be kept until its PARLOR_EVENT_CLOSE, and a client until it is `gone`.
 *
 * The structs here never change: a later design gets another name. */
#ifndef PARLOR_HOSTING_H
#define PARLOR_HOSTING_H

#include <parlor/site.h>

#define PARLOR_HOSTING "hosting/1"
#define PARLOR_CLUB "club/1"

/* A game as `new` describes it, once it has been checked. */
typedef struct parlor_wish {
    const parlor_plugin *game;
    char options[PARLOR_OPTIONS_TEXT]; /* as in a record */
    parlor_terms terms;
    bool is_rigged; /* it has a seed or a position of the asker's own */
} parlor_wish;

/* A table that a service opens. */
typedef struct parlor_deal {
    const char *game;          /* what follows `new` */
    const parlor_terms *terms; /* in place of those in `game`, unless it is NULL */
    const uint64_t *seed;      /* kept secret, as one that the host draws is; or NULL */
    bool practice;
} parlor_deal;

/* Gets a descriptor, which it must close; or PARLOR_EINVAL if no such log is public, or
 * PARLOR_EFAIL. `why` is then fit for a guest. */
typedef void parlor_log_taker(void *user, int fd, const char *why);

/* `seat` is the account's. */
typedef void parlor_seat_taker(void *user, const parlor_record *game, int seat);

typedef struct parlor_hosting parlor_hosting;
struct parlor_hosting {
    /* These may be called from inside a listener. */

    /* The id of a client's account, or "" for a guest. */
    const char *(*account)(const parlor_client *client);
    bool (*is_bot)(const parlor_client *client);
    const parlor_table *(*table_of)(const parlor_client *client);
    const parlor_table *(*table_named)(parlor_hosting *self, const char *code); /* or NULL */
    /* Who is present at that seat, or NULL. */
    parlor_client *(*seated)(const parlor_table *table, int seat);
    /* Of the table's game as it stands; NULL unless it is being played there. */
    const parlor_record *(*record)(const parlor_table *table);
    /* Calls `take` for each open table at which an account plays. One that waits for its second
     * player has a record without an id. */
    void (*tables)(parlor_hosting *self, const char *account, parlor_seat_taker *take, void *user);
    /* Returns 0 or PARLOR_EINVAL. `game` is what follows `new`. */
    int (*check)(parlor_hosting *self, const char *game, parlor_wish *wish, parlor_error *error);
    /* The names of all computer players, as "a|b". The caller frees it with `free`. */
    char *(*computers)(parlor_hosting *self);
    /* Ends a request for a PARLOR_COMMAND_FILTER, and has the host run the command itself. */
    void (*pass)(parlor_request *request);
    /* Sends a line to a client; from inside a listener, only to one at another table. `line` is
     * JSON with a newline, `name` is its event, and `text` is safe to print. Only those, `length`
     * and `fleeting` are read. */
    void (*tell)(parlor_client *client, const parlor_event *event);
    /* The race that a table's game is part of has been decided. It takes no more moves, and ends.
     * The table must be hosted, and not relayed. */
    void (*call_off)(const parlor_table *table);
    /* Brings a sleeping game back to a table, soon, so that its deadline is kept. */
    void (*wake)(parlor_hosting *self, const char *id);
    /* Calls `take` later, once, with a finished game's log, less its secrets. A service must wait
     * for that before it has stopped. */
    void (*export_log)(parlor_hosting *self, const char *id, parlor_log_taker *take, void *user);

    /* These may not. */

    /* Gives a client an account and its name, from its next game on. With "" it is a guest without
     * a name again, and steps away from a seat of the account's. */
    void (*sign_in)(parlor_client *client, const char *account, const char *name);
    /* As `tell`, to all at a table. */
    void (*announce)(const parlor_table *table, const parlor_event *event);
    /* Seats the guests at a new table, the first on the side that the game names. Unless it is part
     * of a race, it counts against the first one's quota of tables. Returns 0, PARLOR_EINVAL or
     * PARLOR_EFULL. */
    int (*deal)(parlor_hosting *self, const parlor_deal *deal, parlor_client *const *guests,
                size_t count, parlor_error *error);
    /* Opens a table for two with that code, at which an account is away and the other seat is free.
     * Returns false if that cannot be. */
    bool (*invite)(parlor_hosting *self, const parlor_deal *deal, const char *code,
                   const char *account, const char *name);
    /* Gives a client the seat of an unfinished game for one, whoever had it. The table must be
     * hosted, and not relayed. */
    void (*reseat)(parlor_client *client, const parlor_table *table);
    /* Resigns the games of an account that are at a table, and frees its seats. */
    void (*evict)(parlor_hosting *self, const char *account);
};

/* What a club knows of a guest, to go with them to another host of the site. */
typedef struct parlor_baggage {
    int64_t device;
    char pursuit[512]; /* the command that takes up again what they wait for or follow; or "" */
    /* That can be done at any host. If not, it is a race, and the command ends with a space and the
     * race's code. */
    bool is_portable;
} parlor_baggage;

typedef struct parlor_club parlor_club;
struct parlor_club {
    /* A client is about to be freed. Until then a service may keep the pointer. */
    void (*gone)(parlor_club *self, parlor_client *client);
    /* A client has taken a seat, or begins another game at the one that it has. */
    void (*sat)(parlor_club *self, parlor_client *client);
    /* A client has come back to a hosted table, or has asked how things stand there. */
    void (*brief)(parlor_club *self, parlor_client *client);
    /* For how many milliseconds no host has been running since that Unix time. */
    int64_t (*downtime)(parlor_club *self, int64_t since);

    /* The rest is for a site. */

    /* Fills in baggage that is all zeroes. May be called from inside a listener. */
    void (*pack)(parlor_club *self, parlor_client *client, parlor_baggage *baggage);
    /* A client has come from another host, with its account. Its pursuit is a command like any. */
    void (*unpack)(parlor_club *self, parlor_client *client, const parlor_baggage *baggage);
    /* As in parlor_site_listener. By `cut_off`, all who pursued anything have been `gone`. */
    void (*cut_off)(parlor_club *self);
    void (*hear)(parlor_club *self, parlor_member from, const char *news);
    void (*adopt)(parlor_club *self, const parlor_orphan *race);
};

#endif
