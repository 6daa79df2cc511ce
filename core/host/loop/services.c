#include "host/loop/services.h"

#include "kit/base/text.h"
#include "loader/loader.h"

#include <stdlib.h>

service *service_enlist(core *c, const parlor_plugin *plugin) {
    service *s = mem_alloc(1, sizeof *s);
    *s = (service){.host = *c->calls, .core = c, .plugin = plugin};
    s->host.loop = &c->loop;
    s->host.table = (parlor_table *)c->main;
    s->host.descriptor = -1;
    s->host.data_folder = c->settings->data_folder;
    s->host.config_folder = c->settings->config_folder;
    s->host.share_folder = c->settings->share_folder;
    s->host.serving = c->serving;
    s->host.lingers = c->lingers;
    s->host.input_taken = c->input_taken;
    c->services = mem_grow(c->services, &c->service_capacity, c->service_count, sizeof(service *));
    c->services[c->service_count++] = s;
    return s;
}

void *service_extension(const service *s, const char *name) {
    const parlor_service *calls = s->plugin->service;
    return s->state == SERVICE_RUNNING && s->plugin->abi_minor >= 1 && calls->extension
               ? calls->extension(s->instance, name)
               : NULL;
}

/* Of each kind, the first that is offered is used. */
static void take_extensions(const service *s) {
    core *c = s->core;
    uint32_t flags = s->plugin->service->flags;
    if (flags & PARLOR_SERVICE_KEEPER) {
        c->journal = c->journal ? c->journal : service_extension(s, PARLOR_JOURNAL);
        c->ledger = c->ledger ? c->ledger : service_extension(s, PARLOR_LEDGER);
        c->sql = c->sql ? c->sql : service_extension(s, PARLOR_SQL);
        c->site_keeper = c->site_keeper ? c->site_keeper : service_extension(s, PARLOR_SITE);
    }
    if ((flags & PARLOR_SERVICE_LATE) && c->serving && !c->club)
        c->club = service_extension(s, PARLOR_CLUB);
}

int service_start(service *s, parlor_error *error) {
    set_error(error, "the %s plugin failed to start, and gave no cause", s->plugin->name);
    int status = s->plugin->service->start(&s->host, &s->instance, error);
    if (status < 0 && !s->instance)
        service_stopped(s);
    if (status < 0)
        service_stop(s);
    if (status == 0)
        take_extensions(s);
    return status;
}

void service_stop(service *s) {
    if (s->source_of)
        *s->source_of = NULL;
    s->source_of = NULL;
    s->fed = NULL;
    if (s->state != SERVICE_RUNNING)
        return;
    s->state = SERVICE_STOPPING;
    s->plugin->service->stop(s->instance);
}

void service_stopped(service *s) {
    s->state = SERVICE_STOPPED;
    core_wake(s->core);
}

static const parlor_command *find_described(const service *s, const char *name, uint32_t filter) {
    for (const parlor_command *about = plugin_commands(s->plugin); about && about->name; about++)
        if ((about->flags & PARLOR_COMMAND_FILTER) == filter && str_equal(about->name, name))
            return about;
    return NULL;
}

service *service_for_command(const core *c, const char *name, const parlor_command **described) {
    *described = NULL;
    for (size_t i = 0; i < c->service_count; i++) {
        service *s = c->services[i];
        if (s->state == SERVICE_RUNNING && ((*described = find_described(s, name, 0)) ||
                                            choice_has(s->plugin->service->commands, name)))
            return s;
    }
    return NULL;
}

service *service_filtering(const core *c, const char *name) {
    for (size_t i = 0; c->serving && i < c->service_count; i++)
        if (c->services[i]->state == SERVICE_RUNNING &&
            find_described(c->services[i], name, PARLOR_COMMAND_FILTER))
            return c->services[i];
    return NULL;
}

void services_tell(core *c, const parlor_event *event) {
    for (size_t i = 0; i < c->service_count; i++) {
        const service *s = c->services[i];
        if (s->state == SERVICE_RUNNING && s->plugin->service->event)
            s->plugin->service->event(s->instance, event);
    }
}

void services_hurry(core *c) {
    for (size_t i = 0; i < c->service_count; i++)
        c->services[i]->host.hurried = true;
}

static bool is_keeper(const service *s) {
    return s->plugin->service->flags & PARLOR_SERVICE_KEEPER;
}

void services_stop(core *c, bool keepers) {
    c->club = NULL;
    if (keepers) {
        c->journal = NULL;
        c->ledger = NULL;
        c->sql = NULL;
        c->site_keeper = NULL;
    }
    for (size_t i = c->service_count; i-- > 0;)
        if (is_keeper(c->services[i]) == keepers)
            service_stop(c->services[i]);
}

bool services_remain(const core *c, bool keepers) {
    for (size_t i = 0; i < c->service_count; i++)
        if (is_keeper(c->services[i]) == keepers && c->services[i]->state < SERVICE_ABANDONED)
            return true;
    return false;
}

void services_reap(core *c) {
    size_t kept = 0;
    for (size_t i = 0; i < c->service_count; i++) {
        service *s = c->services[i];
        if (s->state != SERVICE_STOPPED) {
            c->services[kept++] = s;
            continue;
        }
        free(s->argument);
        free(s);
    }
    c->service_count = kept;
}

const service *services_abandon_overdue(core *c) {
    for (size_t i = 0; i < c->service_count; i++) {
        service *s = c->services[i];
        if (is_keeper(s) || !(s->plugin->service->flags & PARLOR_SERVICE_FRONTEND))
            continue;
        if (s->state == SERVICE_OVERDUE) {
            s->state = SERVICE_ABANDONED;
            return s;
        }
        if (s->state == SERVICE_STOPPING)
            s->state = SERVICE_OVERDUE;
    }
    return NULL;
}

void services_free(core *c) {
    for (size_t i = 0; i < c->service_count; i++)
        c->services[i]->state = SERVICE_STOPPED;
    services_reap(c);
    free(c->services);
}
