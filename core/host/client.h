/* Clients and the queue of their commands. Each client's commands run in order, clients take
 * turns, and a command's events reach everyone before the next command starts. */
#ifndef HOST_CLIENT_H
#define HOST_CLIENT_H

#include "host/core.h"

typedef struct queued_line {
    STAILQ_ENTRY(queued_line) next;
    size_t length;
    char text[];
} queued_line;

struct parlor_client {
    core *core;
    parlor_listener *listener; /* NULL once it has disconnected */
    void *user;
    uint32_t flags;
    table *table;
    TAILQ_ENTRY(parlor_client) at_table;
    TAILQ_ENTRY(parlor_client) in_queue; /* in `queue`, or among the departed */
    struct client_list *queue; /* the core's runnable list, a table's waiting one, or NULL */
    STAILQ_HEAD(, queued_line) commands;
    size_t command_count;
    parlor_request *request; /* what its latest command still waits for */
    parlor_request *aside;   /* what it waits for while its commands go on */
    uint64_t id;
    char *peer; /* NULL unless it counts against the caps */
    char *name; /* a guest's; NULL until it has given one */
    int seat;   /* at a hosted table, or -1 */
    double allowance;
    bool over_limit;
    bool skipping;
    bool greeted;
    bool holding;
};

struct parlor_request {
    parlor_client *client; /* NULL if it has gone, or has asked for something else */
    job *job;              /* that works on it, to be cancelled then; or NULL */
};

/* These are the host table's; <parlor/service.h> describes them. */
parlor_client *client_connect(core *c, uint32_t flags, parlor_listener *listener, void *user);
parlor_client *client_admit(core *c, const char *peer, uint32_t flags, parlor_listener *listener,
                            void *user, parlor_error *error);
void client_skip(parlor_client *client, uint64_t missed);
int client_seat(const parlor_client *client);
void client_disconnect(parlor_client *client);
int client_submit(parlor_client *client, const char *line, size_t length);
void client_refresh(parlor_client *client);
void client_hold(parlor_client *client, bool holding);
uint32_t client_allowed(const parlor_client *client);
const char *client_question(const parlor_client *client, const char *command);
void request_answer(parlor_request *request, const char *line, const char *text);

void client_tell(parlor_client *client, const parlor_event *event);

/* Puts a client at another table, or at none, and tells it so. */
void client_move(parlor_client *client, table *to);

void client_set_seat(parlor_client *client, int seat);

/* Who a client is when it takes a seat. */
const char *client_name(const parlor_client *client);
void client_rename(parlor_client *client, const char *name);

/* Holds back the client's next command until the request is answered. */
parlor_request *request_open(parlor_client *client);

/* The same for a patient client. Any other goes on meanwhile, and has one such request at most. */
parlor_request *request_open_aside(parlor_client *client);

/* Frees the request, and returns the client that is owed the reply, if any. */
parlor_client *request_close(parlor_request *request);

/* For a client that is going: nobody is owed their answers any more. */
void requests_abandon(parlor_client *client);

/* Each reply releases its JSON. `text` is the same for people, and is made safe here. */
void client_reply(parlor_client *client, json_t *line, const char *text);
void reply_ok(parlor_client *client, const char *text);
PRINTF_LIKE(3, 4)
void reply_error(parlor_client *client, const char *code, const char *pattern, ...);

/* At start-up: brings the first clients to their table, so that they see its game begin. */
void clients_seat(core *c);

/* Gives a client its turn, unless it is waiting for something. */
void client_wake(parlor_client *client);

/* Lets the clients that waited for a table go on. */
void clients_wake(table *t);

/* Runs a bounded batch of commands. */
void clients_run(core *c);
void clients_reap(core *c);

#endif
