/* A site is several hosts that share one database. There are two extensions:
 *
 * - The keeper of that database offers parlor_site, beside the journal and the ledger. It says
 *   which hosts there are and what each owns, and carries their messages.
 * - The host then offers parlor_peers, which is as much of that as a club needs.
 *
 * Loop thread only. Nothing is called back from inside the call that it was given to, and all that
 * is passed either way is borrowed. The structs here never change. */
#ifndef PARLOR_SITE_H
#define PARLOR_SITE_H

#include <parlor/service.h>
#include <parlor/storage.h>

#define PARLOR_SITE "site/1"
#define PARLOR_PEERS "peers/1"

/* A host, for as long as it keeps its lease. It returns under a new number, and none is 0. */
typedef uint64_t parlor_member;

/* A table or a race: something with a code and one owner, which outlives that owner. */
typedef struct parlor_place {
    const char *code;
    bool is_table;
    const char *bunch; /* places with the same one go to the same next owner */
    const char *game;  /* the id of the game at a table, or "" */
    const char *token_hashes[PARLOR_MAX_SEATS]; /* which find it as its code does; or "" */
    const parlor_record *unkept; /* what accounts wait for there that the ledger lacks; or NULL */
    const char *listing;         /* JSON; or NULL if it is not listed */
    int64_t interest;            /* the highest is listed first */
    const char *facts;           /* JSON for its next owner */
} parlor_place;

/* A place whose owner has gone, and that is this host's now. */
typedef struct parlor_orphan {
    const char *code;
    bool is_table;
    const char *facts;
    int64_t left_at;  /* the last date, by its owner's clock, at which that was known to run */
    parlor_log *log;  /* of its game, which the host has to close; or NULL */
    const char *head; /* how that log begins */
    const char *tail; /* how it ends, if that is not all of it; else "" */
} parlor_orphan;

typedef struct parlor_site_listener {
    /* This host is part of the site again. */
    void (*joined)(void *user);
    /* It has ceased to be, and owns nothing. What was not yet stored may be lost, and no call to
     * `secure` is answered any more. Until it has joined again, all that it would write or send is
     * dropped. */
    void (*cut_off)(void *user);
    /* A host that it has sent to or heard from has gone. */
    void (*gone)(void *user, parlor_member member);
    /* A NUL follows the bytes. */
    void (*received)(void *user, parlor_member from, const char *bytes, size_t length);
    void (*adopted)(void *user, const parlor_orphan *orphan);
    /* A place could not be published, because another host has one with that code. */
    void (*clashed)(void *user, const char *code);
} parlor_site_listener;

typedef enum parlor_finding {
    PARLOR_OWNED,
    PARLOR_ORPHANED, /* it is between two owners */
    PARLOR_NOWHERE,
    PARLOR_UNKNOWN, /* this host is cut off */
} parlor_finding;

typedef void parlor_owner_taker(void *user, parlor_finding finding, parlor_member owner);

/* `listings` is a JSON array, or NULL if this host is cut off. */
typedef void parlor_listing_taker(void *user, const char *listings, size_t total);

/* Alive until its keeper's `stop`. */
typedef struct parlor_site parlor_site;
struct parlor_site {
    /* The listener is kept until `leave`. */
    void (*listen)(parlor_site *self, const parlor_site_listener *listener, void *user);

    /* This host's number, or 0 while it is cut off. It has one from the keeper's start. */
    parlor_member (*member)(parlor_site *self);

    /* To any host, this one too; or with 0 to all others. Messages to one host arrive whole, once
     * and in order, until either is cut off. */
    void (*send)(parlor_site *self, parlor_member to, const char *bytes, size_t length);

    /* These are stored together with all that the journal and the ledger are given in this turn of
     * the loop. */
    void (*publish)(parlor_site *self, const parlor_place *place);
    void (*withdraw)(parlor_site *self, const char *code);

    /* Each calls `take` once. They see all that a host which is running had published when they
     * were asked. `key` is a code in capitals, or a token's hash. */
    void (*find)(parlor_site *self, const char *key, parlor_owner_taker *take, void *user);
    void (*list)(parlor_site *self, bool tables, size_t first, size_t count,
                 parlor_listing_taker *take, void *user);

    /* Stores what is left, and gives all its places to the others. The listener is called no more,
     * but open questions are still answered. */
    void (*leave)(parlor_site *self);
};

/* Alive until the club's `stop` is called. A list that has been asked for is still given after
 * that. */
typedef struct parlor_peers parlor_peers;
struct parlor_peers {
    /* This host's number, or 0 while it is cut off. */
    parlor_member (*member)(parlor_peers *self);

    /* For a command about a race that is not at this host. Returns true if it has taken the
     * request, and has the command run again where the race is, or else here. It then returns
     * false. */
    bool (*look)(parlor_request *request, const char *code);
    /* Has a guest who is idle take up their pursuit at another host. */
    void (*summon)(parlor_client *client, parlor_member to);

    /* To the `hear` of all other hosts' clubs. `news` is JSON. */
    void (*broadcast)(parlor_peers *self, const char *news);

    /* For races, as those of parlor_site. */
    void (*publish)(parlor_peers *self, const parlor_place *race);
    void (*withdraw)(parlor_peers *self, const char *code);
    void (*list)(parlor_peers *self, size_t count, parlor_listing_taker *take, void *user);
};

#endif
