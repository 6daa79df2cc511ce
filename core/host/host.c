#include "host/host.h"

#include "host/calls.h"
#include "host/commands/dispatch.h"
#include "host/lobby/directory.h"
#include "host/lobby/restoring.h"
#include "host/loop/notices.h"
#include "host/loop/services.h"
#include "host/loop/visitor.h"
#include "host/site/listing.h"
#include "host/tables/attendance.h"
#include "host/tables/closing.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* A turn ends after this many commands or this long, so that sockets are read and written again.
 * One client that has the host to itself gets longer, since its events then go out in bulk. */
enum { BATCH = 256, SHARED_TURN_NS = 1000000, LONE_TURN_NS = 3000000 };

enum { PATIENCE_MS = 1500 }; /* a frontend that is stopping gets two of these after a signal */

static void greet(parlor_client *client) {
    client->greeted = true;
    client_move(client, client->core->main);
    if (client->core->serving)
        listing_reply(client, 1, DIRECTORY_PAGE);
    else
        client_refresh(client);
}

void host_greet_clients(core *c) {
    for (parlor_client *client = TAILQ_FIRST(&c->clients); client;) {
        if (client->greeted) {
            client = TAILQ_NEXT(client, in_core);
            continue;
        }
        greet(client);
        client = TAILQ_FIRST(&c->clients); /* its listener may have changed the list */
    }
}

/* Where a client has to wait before its next command, or NULL. Wherever the local player is, their
 * commands can reach the main table. */
static struct client_list *reason_to_wait(const parlor_client *client) {
    core *c = client->core;
    table *t = client->table;
    if (!c->admits)
        return &c->early;
    if (c->main && c->main->is_storing)
        return &c->main->waiting;
    bool patient = client->flags & PARLOR_CLIENT_PATIENT;
    return t && (t->is_storing || (patient && t->kind->is_busy && t->kind->is_busy(client)))
               ? &t->waiting
               : NULL;
}

static bool can_go_on(parlor_client *client) {
    if (!client->listener || client->request || client->queue)
        return false;
    client_enqueue(client, reason_to_wait(client));
    return !client->queue;
}

static void run_next(parlor_client *client) {
    client_enqueue(client, NULL);
    if (!can_go_on(client))
        return;
    if (!client->greeted)
        greet(client);
    else if (client->command_count)
        command_run(client, client_take_command(client));
    if (!can_go_on(client))
        return;
    if (client->command_count)
        client_wake(client);
    else
        client_tell_simply(client, PARLOR_EVENT_READY);
}

/* The costly run when nobody else has anything to do; but one of them in every turn. */
static void run_commands(core *c) {
    uint64_t began = uv_hrtime(), now = began, longest = LONE_TURN_NS;
    const parlor_client *first = NULL;
    bool costly_had_a_go = false;
    for (int i = 0; c->phase <= DRAINING; i++) {
        bool is_over = i >= BATCH || now - began >= longest;
        parlor_client *client = is_over ? NULL : TAILQ_FIRST(&c->runnable);
        if (!client && !(is_over && costly_had_a_go)) {
            client = TAILQ_FIRST(&c->costly);
            costly_had_a_go = true;
        }
        if (!client)
            break;
        first = first ? first : client;
        longest = client == first ? longest : SHARED_TURN_NS;
        run_next(client);
        uint64_t before = now;
        client_charge(client, before, now = uv_hrtime());
    }
    if (!TAILQ_EMPTY(&c->runnable) || !TAILQ_EMPTY(&c->costly))
        core_wake(c);
}

/* The core outlives its loop, so there is nothing to free yet. */
static void on_closed(void *user) {
    core *c = user;
    if (c->has_abandoned)
        uv_stop(&c->loop);
}

/* Each stage waits for the one before: the queue drains, then frontends and sources stop, and then
 * the keepers. */
static void walk_out(core *c) {
    if (c->phase == DRAINING && TAILQ_EMPTY(&c->runnable) && TAILQ_EMPTY(&c->costly) &&
        !c->tables_storing) {
        c->phase = STOPPING;
        restoring_halt(c);
        jobs_cancel(&c->jobs);
        tables_halt(c);
        services_stop(c, false);
    }
    bool jobs_read = c->jobs.lanes[LANE_STORAGE].count || c->jobs.lanes[LANE_REVIEWING].count;
    if (c->phase == STOPPING && !services_remain(c, false) && !jobs_read) {
        c->phase = STOPPING_KEEPERS;
        tables_put_aside(c);
        services_stop(c, true);
    }
    if (c->phase == STOPPING_KEEPERS && !services_remain(c, true)) {
        c->phase = CLOSED;
        tables_close(c);
        handles_close(&c->handles, on_closed, c);
    }
}

static void take_turn(uv_idle_t *idle) {
    core *c = idle->data;
    uv_idle_stop(idle);
    notices_tell(c);
    run_commands(c);
    clients_reap(c);
    tables_tell_changes(c);
    services_reap(c);
    walk_out(c);
}

/* The way out goes on without the frontend, so that the keepers still store everything. The loop is
 * then cut short, which must not happen to a job. */
static void on_impatience(uv_timer_t *timer) {
    core *c = timer->data;
    const service *late = c->jobs.lanes[LANE_THINKING].count ? NULL : services_abandon_overdue(c);
    if (!late)
        return;
    parlor_error error;
    set_error(&error, "the %s plugin did not stop; its `stop` must lead to host->stopped",
              late->plugin->name);
    c->has_abandoned = true;
    notice_print_failure(c, error.message);
}

static void on_signal(uv_signal_t *handle, int number) {
    core *c = handle->data;
    notice_report(c, "shutting down: %s", strsignal(number));
    if (c->phase >= DRAINING && !uv_is_active((uv_handle_t *)&c->patience))
        uv_timer_start(&c->patience, on_impatience, PATIENCE_MS, PATIENCE_MS);
    services_hurry(c);
    core_quit(c);
}

static void on_job_done(void *user) {
    core *c = user;
    if (c->phase == STOPPING)
        core_wake(c);
}

core *host_open(catalog *plugins, settings *s, bool serving) {
    core *c = mem_alloc(1, sizeof *c);
    int status = uv_loop_init(&c->loop);
    if (status < 0) {
        complain(uv_strerror(status));
        exit(1);
    }
    c->plugins = plugins;
    c->settings = s;
    c->serving = serving;
    c->admits = true;
    c->keeps_scores = !str_equal(settings_get(s, "no-scores"), "on");
    c->computers = (computers){plugins, s->data_folder, s->share_folder, NULL};
    calls_offer(c);
    clock_open(&c->clock, &c->loop);
    /* A host keeps a core for its loop. */
    jobs_open(&c->jobs, &c->loop, serving && uv_available_parallelism() <= 2 ? 1 : 2, on_job_done,
              c);
    TAILQ_INIT(&c->changed);
    struct client_list *lists[] = {&c->clients, &c->runnable, &c->costly, &c->early, &c->departed};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        TAILQ_INIT(lists[i]);
    c->handles.loop = &c->loop;
    c->take_turn = take_turn;
    handles_idle(&c->handles, &c->turn, c);
    handles_timer(&c->handles, &c->patience, c);
    return c;
}

void host_catch_signals(core *c) {
    for (int number = 1, used = 0; number < NSIG; number++)
        if (signal_means_quit(number))
            handles_signal(&c->handles, &c->signals[used++], number, on_signal, c);
}

int host_run(core *c) {
    c->phase = MAX(c->phase, RUNNING);
    core_wake(c);
    uv_run(&c->loop, UV_RUN_DEFAULT);
    if (uv_loop_close(&c->loop) < 0 && !c->has_abandoned)
        notice_failure(c, "a plugin left a handle open on the event loop");
    clients_reap(c);
    services_reap(c);
    computers_free(&c->computers);
    visitor_close(c);
    notices_close(c);
    limits_free(&c->limits);
    int status = c->exit_status;
    restoring_free(c);
    services_free(c);
    free(c->tables);
    free(c->listed);
    json_decref(c->slots_by_token);
    free(c);
    return status;
}
