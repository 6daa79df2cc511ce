/* Clients and the queue of their commands. Each client's commands run in order, and clients take
 * turns. One whose commands cost the loop more than its share waits until the others are served. */
#ifndef HOST_CLIENT_H
#define HOST_CLIENT_H

#include "host/loop/core.h"
#include "kit/present/terms.h"

typedef struct queued_line {
    STAILQ_ENTRY(queued_line) next;
    bool repeated;   /* it has run before, and had to wait for something */
    bool passed;     /* by the service that filters it */
    bool is_nowhere; /* no other host of the site has what it names */
    uint8_t waits;   /* for that to be at some host */
    size_t length;
    char text[];
} queued_line;

struct parlor_client {
    core *core;
    parlor_listener *listener; /* NULL once it has disconnected */
    void *user;
    uint32_t flags;
    uint64_t number;
    TAILQ_ENTRY(parlor_client) in_core;

    struct client_list *queue; /* one of the core's, a table's waiting list, or NULL */
    TAILQ_ENTRY(parlor_client) in_queue;
    STAILQ_HEAD(, queued_line) commands;
    size_t command_count;
    queued_line *latest;     /* the command that ran last */
    parlor_request *request; /* what that still waits for */
    parlor_request *aside;   /* what it waits for while its commands go on */
    uint64_t paid_at;        /* when, by uv_hrtime, it will have waited off its use of the loop */

    char *peer;              /* NULL unless it counts against the caps */
    char *name;              /* a guest's; NULL until it has given one */
    char account[PARLOR_ID]; /* "" unless it has signed in */
    bool is_bot;             /* it has said so */
    double allowance;
    bool over_limit;
    bool greeted;

    table *table;
    TAILQ_ENTRY(parlor_client) at_table;
    int seat; /* at a hosted table, or -1 */
    bool skipping;
    bool holding;
    char *sleeping_token; /* of its game that went to sleep under it, or NULL */

    /* On a site. */
    struct traveller *traveller; /* its commands run at another host */
    struct delegate *delegate;   /* it runs those of another host's client */
};

/* These are calls of parlor_host, where they are described. */
parlor_client *client_connect(core *c, uint32_t flags, parlor_listener *listener, void *user);
parlor_client *client_admit(core *c, const char *peer, uint32_t flags, parlor_listener *listener,
                            void *user, parlor_error *error);
int client_submit(parlor_client *client, const char *line, size_t length);
const char *client_name(const parlor_client *client);
parlor_client *client_numbered(const core *c, uint64_t number);

void client_rename(parlor_client *client, const char *name);

static inline bool client_plays(const parlor_client *client) {
    return client->flags & PARLOR_CLIENT_PLAYS;
}

void client_tell(parlor_client *client, const parlor_event *event);

/* For an event that has no line. */
void client_tell_simply(parlor_client *client, parlor_event_type type);

/* Takes a client out of its queue, and puts it last in another unless that is NULL. */
void client_enqueue(parlor_client *client, struct client_list *queue);

/* Gives a client its turn, unless it is waiting for something. */
void client_wake(parlor_client *client);
void clients_wake(struct client_list *waiting);

/* Makes its next command the latest one, and returns that; or NULL. */
const queued_line *client_take_command(parlor_client *client);

/* Has the latest command run again, once the client is woken. So a command that must wait for a
 * disk needs no second half: it starts the wait, and next time finds that done. */
void client_repeat(parlor_client *client);

/* Counts time on the loop against its share. */
void client_charge(parlor_client *client, uint64_t began, uint64_t ended);

/* It hears nothing more, and is among the departed until it is freed. */
void client_depart(parlor_client *client);
void client_free(parlor_client *client);

#endif
