#include "host/core.h"

#include "host/client.h"
#include "host/jobs.h"
#include "host/service.h"
#include "host/table.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

computer *core_coach(core *c, const parlor_plugin *game, parlor_error *error) {
    return computers_coach(&c->computers, settings_get(c->settings, "player"), game, error);
}

void core_remember_name(core *c) {
    settings *s = c->settings;
    parlor_error error;
    if (!str_equal(settings_get(s, "no-scores"), "on") && !json_object_get(s->config, "name") &&
        !str_equal(json_text_at(s->remembered, "name"), c->name) &&
        settings_remember(s, "name", c->name, &error) < 0)
        core_notify(c, PARLOR_EVENT_WARNING, error.message);
}

/* The core outlives its loop, so there is nothing to free yet. */
static void on_closed(void *user) {
}

/* Each stage waits for the one before: the queue drains, frontends and sources stop, keepers stop.
 */
static void walk_out(core *c) {
    if (c->phase == DRAINING && TAILQ_EMPTY(&c->runnable)) {
        c->phase = STOPPING;
        jobs_cancel(c);
        tables_halt(c);
        services_stop(c, false);
    }
    if (c->phase == STOPPING && !services_remain(c, false)) {
        c->phase = STOPPING_KEEPERS;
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
    clients_run(c);
    clients_reap(c);
    tables_tell_changes(c);
    services_reap(c);
    walk_out(c);
}

void core_wake(core *c) {
    if (c->phase != CLOSED)
        uv_idle_start(&c->turn, take_turn);
}

void core_quit(core *c) {
    c->phase = MAX(c->phase, DRAINING);
    core_wake(c);
}

static void on_signal(uv_signal_t *handle, int number) {
    core_report(handle->data, "shutting down: %s", strsignal(number));
    services_hurry(handle->data);
    core_quit(handle->data);
}

core *core_open(catalog *plugins, settings *s) {
    core *c = mem_alloc(1, sizeof *c);
    int status = uv_loop_init(&c->loop);
    if (status < 0) {
        complain(uv_strerror(status));
        exit(1);
    }
    c->plugins = plugins;
    c->settings = s;
    c->computers = (computers){plugins, s->data_folder, s->share_folder, NULL};
    TAILQ_INIT(&c->waiting_jobs);
    TAILQ_INIT(&c->running_jobs);
    TAILQ_INIT(&c->changed);
    TAILQ_INIT(&c->runnable);
    TAILQ_INIT(&c->departed);
    c->handles.loop = &c->loop;
    handles_idle(&c->handles, &c->turn, c);
    for (int number = 1, used = 0; number < NSIG; number++)
        if (signal_means_quit(number))
            handles_signal(&c->handles, &c->signals[used++], number, on_signal, c);
    return c;
}

int core_run(core *c) {
    c->phase = MAX(c->phase, RUNNING);
    core_wake(c);
    uv_run(&c->loop, UV_RUN_DEFAULT);
    if (uv_loop_close(&c->loop) < 0)
        core_fail(c, "a plugin left a handle open on the event loop");
    clients_reap(c);
    services_reap(c);
    computers_free(&c->computers);
    notices_close(c);
    limits_free(&c->limits);
    int status = c->exit_status;
    free(c->services);
    free(c->tables);
    free(c);
    return status;
}
