/* A client whose commands run at another host, or through a delegate at this one.
 *
 * It has one **stay** at most: the visit at whose host it has its table, or what it pursues in the
 * club. A command for another host is an **attempt**, which becomes the stay only if it leads to
 * something there. So a `join` that is refused costs nobody their seat. */
#ifndef HOST_TRAVELLERS_H
#define HOST_TRAVELLERS_H

#include "host/site/shared/dossier.h"
#include "host/site/shared/site.h"

typedef struct traveller traveller;

typedef struct visit {
    keyed key;
    traveller *traveller;
    dossier dossier; /* as its delegate last told */
} visit;

/* Whose command is under way: the client's own, or one that is said for it without its knowing. */
typedef enum errand { NO_ERRAND, OWN_COMMAND, RETURNING, PURSUING, ASKING_REMATCH } errand;

struct traveller {
    site *site;
    parlor_client *client;
    TAILQ_ENTRY(traveller) in_site;
    visit *stay, *attempt;
    dossier dossier; /* of its stay, which it outlasts */
    bool has_left;   /* this host's club has let go of it */

    errand errand;
    char *command;
    int hops;                /* from host to host, with that command */
    json_t *refusal;         /* of an errand that is not its own */
    struct client_list held; /* has the client while such an errand is under way */

    parlor_request *request; /* of its own command, which may have been interrupted */
    bool changes_game;       /* that command */
    uint64_t seq_before;     /* of its table, when that was sent */

    /* What is left to do, since its stay has been lost or has moved. */
    bool is_stranded; /* at a relayed table, without a stay */
    bool was_cut_off;
    int seat_before;
    char pursuit[sizeof((parlor_baggage *)0)->pursuit];
    parlor_member summoned_to;
    bool wants_rematch;
};

/* Makes one if need be. */
traveller *traveller_of(parlor_client *client);

/* Ends its visits. Its own command goes unanswered, and the club is not told. */
void traveller_free(traveller *v);

/* The same, and its commands run here again. */
void traveller_come_home(traveller *v);

/* Has this host's club let go of it, and notes what that knew. */
void traveller_leave_home(traveller *v);

/* Sends a command to its stay if that is at `host`, and else on an attempt. */
void traveller_ask(traveller *v, parlor_member host, errand why, const char *command);

/* Takes NULL. */
void visit_end(visit *ended);

#endif
