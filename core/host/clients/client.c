#include "host/clients/client.h"

#include "host/loop/notices.h"
#include "host/loop/vitals.h"

#include <stdlib.h>
#include <string.h>

enum { QUEUE_LIMIT = 1024 };

/* A client is costly while it has had more than a twentieth of the loop's time of late. */
enum { SHARE = 20, LEEWAY_NS = 10000000, LONGEST_DEBT_NS = 1000000000 };

parlor_client *client_connect(core *c, uint32_t flags, parlor_listener *listener, void *user) {
    parlor_client *client = mem_alloc(1, sizeof *client);
    *client = (parlor_client){.core = c,
                              .listener = listener,
                              .user = user,
                              .flags = flags,
                              .number = ++c->clients_made,
                              .seat = -1};
    STAILQ_INIT(&client->commands);
    TAILQ_INSERT_TAIL(&c->clients, client, in_core);
    client_wake(client);
    return client;
}

parlor_client *client_admit(core *c, const char *peer, uint32_t flags, parlor_listener *listener,
                            void *user, parlor_error *error) {
    if (limits_admit(&c->limits, peer, error) < 0) {
        vitals_count_refusal(c, "connection");
        notice_report(c, "refused a connection from %s: %s", *peer ? peer : "loopback",
                      error->message);
        return NULL;
    }
    parlor_client *client = client_connect(c, flags, listener, user);
    client->peer = str_copy(peer);
    return client;
}

parlor_client *client_numbered(const core *c, uint64_t number) {
    parlor_client *client;
    TAILQ_FOREACH (client, &c->clients, in_core)
        if (client->number == number)
            return client;
    return NULL;
}

const char *client_name(const parlor_client *client) {
    return !client->core->serving ? client->core->name
           : client->name         ? client->name
                                  : NAMELESS_GUEST;
}

void client_rename(parlor_client *client, const char *name) {
    free(client->name);
    client->name = str_copy(name);
}

void client_tell(parlor_client *client, const parlor_event *event) {
    if (client->listener)
        client->listener(client->user, event);
}

void client_tell_simply(parlor_client *client, parlor_event_type type) {
    client_tell(client,
                &(parlor_event){
                    .type = type, .table = (parlor_table *)client->table, .name = "", .text = ""});
}

void client_enqueue(parlor_client *client, struct client_list *queue) {
    if (client->queue)
        TAILQ_REMOVE(client->queue, client, in_queue);
    client->queue = queue;
    if (queue)
        TAILQ_INSERT_TAIL(queue, client, in_queue);
}

void client_wake(parlor_client *client) {
    core *c = client->core;
    if (client->queue || client->request || !client->listener)
        return;
    client_enqueue(client, client->paid_at > uv_hrtime() + LEEWAY_NS ? &c->costly : &c->runnable);
    core_wake(c);
}

void clients_wake(struct client_list *waiting) {
    for (parlor_client *client; (client = TAILQ_FIRST(waiting));) {
        client_enqueue(client, NULL);
        client_wake(client);
    }
}

void client_charge(parlor_client *client, uint64_t began, uint64_t ended) {
    client->paid_at =
        MIN(MAX(client->paid_at, began) + (ended - began) * SHARE, ended + LONGEST_DEBT_NS);
}

int client_submit(parlor_client *client, const char *line, size_t length) {
    if (client->core->phase > RUNNING)
        return PARLOR_ECANCELED;
    if (client->command_count >= QUEUE_LIMIT)
        return PARLOR_EFULL;
    length = MIN(length, PARLOR_MAX_COMMAND + 1);
    queued_line *command = mem_alloc(1, sizeof *command + length + 1);
    command->length = length;
    memcpy(command->text, line, length);
    STAILQ_INSERT_TAIL(&client->commands, command, next);
    client->command_count++;
    client_wake(client);
    return 0;
}

const queued_line *client_take_command(parlor_client *client) {
    free(client->latest);
    client->latest = STAILQ_FIRST(&client->commands);
    if (client->latest) {
        STAILQ_REMOVE_HEAD(&client->commands, next);
        client->command_count--;
    }
    return client->latest;
}

void client_repeat(parlor_client *client) {
    client->latest->repeated = true;
    STAILQ_INSERT_HEAD(&client->commands, client->latest, next);
    client->command_count++;
    client->latest = NULL;
}

void client_depart(parlor_client *client) {
    core *c = client->core;
    if (client->peer && !client->delegate)
        limits_release(&c->limits, client->peer);
    client->listener = NULL;
    TAILQ_REMOVE(&c->clients, client, in_core);
    client_enqueue(client, &c->departed);
    core_wake(c);
}

void client_free(parlor_client *client) {
    client_enqueue(client, NULL);
    while (client_take_command(client))
        continue;
    free(client->peer);
    free(client->name);
    free(client->sleeping_token);
    free(client);
}
