#include "host/client.h"

#include "host/commands.h"
#include "host/mirror.h"
#include "host/opponent.h"
#include "host/playback.h"
#include "host/seats.h"

#include <stdlib.h>
#include <string.h>

enum { QUEUE_LIMIT = 1024, BATCH = 256 };

static void enqueue(parlor_client *client, struct client_list *queue) {
    if (client->queue)
        TAILQ_REMOVE(client->queue, client, in_queue);
    client->queue = queue;
    if (queue)
        TAILQ_INSERT_TAIL(queue, client, in_queue);
}

void client_wake(parlor_client *client) {
    if (client->queue || client->request || !client->listener)
        return;
    enqueue(client, &client->core->runnable);
    core_wake(client->core);
}

static void stop_waiting(parlor_client *client) {
    enqueue(client, NULL);
    client_wake(client);
}

void clients_wake(table *t) {
    while (!TAILQ_EMPTY(&t->waiting))
        stop_waiting(TAILQ_FIRST(&t->waiting));
}

static bool table_is_busy(const parlor_client *client) {
    if (table_is_mirror(client->table))
        return !client->table->has_heard;
    return (client_allowed(client) & PARLOR_MAY_MOVE) && opponent_is_to_move(client->table);
}

/* Returns true if the client has been put aside until its table wakes it. */
static bool made_to_wait(parlor_client *client) {
    if (!(client->flags & PARLOR_CLIENT_PATIENT) || client->request || !client->listener ||
        !table_is_busy(client))
        return false;
    enqueue(client, &client->table->waiting);
    return true;
}

static void tell_simply(parlor_client *client, parlor_event_type type) {
    client_tell(client,
                &(parlor_event){
                    .type = type, .table = (parlor_table *)client->table, .name = "", .text = ""});
}

void client_tell(parlor_client *client, const parlor_event *event) {
    if (client->listener)
        client->listener(client->user, event);
}

static void count_at_table(parlor_client *client, bool arriving) {
    table *t = client->table;
    size_t change = arriving ? 1 : SIZE_MAX;
    if (client->holding)
        t->holds += change;
    if (t->hosting ? client->seat < 0 : !(client->flags & PARLOR_CLIENT_PLAYS))
        t->shown.watchers += change;
    table_changed(t);
}

void client_set_seat(parlor_client *client, int seat) {
    count_at_table(client, false);
    client->seat = seat;
    count_at_table(client, true);
}

const char *client_name(const parlor_client *client) {
    return !client->core->serving ? client->core->name : client->name ? client->name : "guest";
}

void client_rename(parlor_client *client, const char *name) {
    free(client->name);
    client->name = str_copy(name);
}

void client_move(parlor_client *client, table *to) {
    table *from = client->table;
    int seat = client->seat;
    if (from) {
        if (client->queue == &from->waiting)
            stop_waiting(client);
        count_at_table(client, false);
        TAILQ_REMOVE(&from->clients, client, at_table);
    }
    client->seat = -1;
    client->table = to;
    if (seat >= 0)
        seats_hold(from, seat);
    if (to) {
        TAILQ_INSERT_TAIL(&to->clients, client, at_table);
        count_at_table(client, true);
    }
    tell_simply(client, PARLOR_EVENT_MOVED);
}

parlor_client *client_connect(core *c, uint32_t flags, parlor_listener *listener, void *user) {
    parlor_client *client = mem_alloc(1, sizeof *client);
    *client = (parlor_client){.core = c,
                              .listener = listener,
                              .user = user,
                              .flags = flags,
                              .id = ++c->clients_made,
                              .seat = -1};
    STAILQ_INIT(&client->commands);
    client_wake(client);
    return client;
}

parlor_client *client_admit(core *c, const char *peer, uint32_t flags, parlor_listener *listener,
                            void *user, parlor_error *error) {
    if (limits_admit(&c->limits, peer, error) < 0) {
        core_report(c, "refused a connection from %s: %s", *peer ? peer : "loopback",
                    error->message);
        return NULL;
    }
    parlor_client *client = client_connect(c, flags, listener, user);
    client->peer = str_copy(peer);
    return client;
}

void client_disconnect(parlor_client *client) {
    core *c = client->core;
    if (client->peer)
        limits_release(&c->limits, client->peer);
    client_hold(client, false);
    client->listener = NULL;
    requests_abandon(client);
    enqueue(client, NULL);
    TAILQ_INSERT_TAIL(&c->departed, client, in_queue);
    core_wake(c);
}

static queued_line *take_command(parlor_client *client) {
    queued_line *first = STAILQ_FIRST(&client->commands);
    if (first) {
        STAILQ_REMOVE_HEAD(&client->commands, next);
        client->command_count--;
    }
    return first;
}

void clients_reap(core *c) {
    while (!TAILQ_EMPTY(&c->departed)) {
        struct client_list gone = TAILQ_HEAD_INITIALIZER(gone);
        TAILQ_CONCAT(&gone, &c->departed, in_queue);
        for (parlor_client *client = TAILQ_FIRST(&gone), *next; client; client = next) {
            next = TAILQ_NEXT(client, in_queue);
            client_move(client, NULL);
            while (client->command_count)
                free(take_command(client));
            free(client->peer);
            free(client->name);
            free(client);
        }
    }
}

int client_submit(parlor_client *client, const char *line, size_t length) {
    if (client->core->phase > RUNNING)
        return PARLOR_ECANCELED;
    if (client->command_count == QUEUE_LIMIT)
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

void client_skip(parlor_client *client, uint64_t missed) {
    client->skipping = true;
    client->core->skipped += missed;
    core_report(client->core, "a slow watcher is skipping events");
}

void client_refresh(parlor_client *client) {
    client->skipping = false;
    if (client->table && client->table->shown.game)
        table_send_state(client->table, client);
    seats_brief(client);
}

void client_hold(parlor_client *client, bool holding) {
    table *t = client->table;
    if (t && holding != client->holding) {
        t->holds += holding ? 1 : SIZE_MAX;
        if (t->playback)
            playback_schedule(t);
        opponent_nudge(t);
    }
    client->holding = holding;
}

static void greet(parlor_client *client) {
    client->greeted = true;
    client_move(client, client->core->main);
    if (client->core->serving)
        reply_tables(client, 1);
    else
        client_refresh(client);
}

static void run_next(parlor_client *client) {
    if (made_to_wait(client))
        return;
    queued_line *command = client->greeted ? take_command(client) : NULL;
    if (!client->greeted)
        greet(client);
    if (command)
        command_run(client, command->text, command->length);
    free(command);
    if (client->command_count)
        client_wake(client);
    else if (!client->request && !client->queue && !made_to_wait(client))
        tell_simply(client, PARLOR_EVENT_READY);
}

void clients_seat(core *c) {
    for (parlor_client *client = TAILQ_FIRST(&c->runnable); client;) {
        if (client->greeted) {
            client = TAILQ_NEXT(client, in_queue);
            continue;
        }
        greet(client);
        client = TAILQ_FIRST(&c->runnable); /* its listener may have changed the list */
    }
}

void clients_run(core *c) {
    for (int i = 0; i < BATCH && c->phase <= DRAINING && !TAILQ_EMPTY(&c->runnable); i++) {
        parlor_client *client = TAILQ_FIRST(&c->runnable);
        enqueue(client, NULL);
        run_next(client);
    }
    if (!TAILQ_EMPTY(&c->runnable))
        core_wake(c);
}
