#include "host/service.h"

#include "host/client.h"
#include "host/playback.h"
#include "host/resume.h"
#include "kit/base/text.h"

#include <stdlib.h>

static service *service_of(const parlor_host *host) {
    return (service *)host;
}

static const char *host_setting(const parlor_host *host, const char *name) {
    const service *s = service_of(host);
    if (str_equal(name, "name"))
        return s->core->name;
    const char *value = settings_get(s->core->settings, name);
    const parlor_option *option = option_find(s->plugin->options, name);
    return value || !option ? value : option->fallback;
}

static void host_warn(const parlor_host *host, const char *text) {
    const service *s = service_of(host);
    if (s->fed && s->fed != s->core->main)
        table_set_note(s->fed, text); /* it concerns those at that table alone */
    else
        core_notify(s->core, PARLOR_EVENT_WARNING, text);
}

static void host_remember(const parlor_host *host, const char *name, const char *value) {
    parlor_error error;
    if (settings_remember(service_of(host)->core->settings, name, value, &error) < 0)
        host_warn(host, error.message);
}

static parlor_client *host_connect(const parlor_host *host, uint32_t flags,
                                   parlor_listener *listener, void *user) {
    return client_connect(service_of(host)->core, flags, listener, user);
}

static parlor_client *host_admit(const parlor_host *host, const char *peer, uint32_t flags,
                                 parlor_listener *listener, void *user, parlor_error *error) {
    return client_admit(service_of(host)->core, peer, flags, listener, user, error);
}

static void host_set_counter(const parlor_table *t, const char *name, int64_t value) {
    table_set_counter((table *)t, name, value);
}

static int host_feed(const parlor_host *host, const char *line, size_t length, bool live,
                     parlor_error *error) {
    table *t = service_of(host)->fed;
    return t ? playback_feed(t, line, length, live, error)
             : FAIL(error, "there is no table to feed");
}

static void host_set_note(const parlor_host *host, const char *note) {
    if (service_of(host)->fed)
        table_set_note(service_of(host)->fed, note);
}

static void host_finish(const parlor_host *host, const char *trouble) {
    if (service_of(host)->fed)
        playback_finish(service_of(host)->fed, trouble);
}

static int host_resume(const parlor_host *host, const char *path, bool one_game,
                       const parlor_table **resumed, parlor_error *error) {
    return resume_log(service_of(host)->core, path, one_game, resumed, error);
}

static void host_fail(const parlor_host *host, const char *text) {
    core_fail(service_of(host)->core, text);
}

static void host_announce(const parlor_host *host, const char *text) {
    core_notify(service_of(host)->core, PARLOR_EVENT_ADDRESS, text);
}

static void host_quit(const parlor_host *host) {
    core_quit(service_of(host)->core);
}

static void host_stopped(const parlor_host *host) {
    service_of(host)->state = SERVICE_STOPPED;
    core_wake(service_of(host)->core);
}

static const parlor_host functions = {
    .setting = host_setting,
    .remember = host_remember,
    .connect = host_connect,
    .disconnect = client_disconnect,
    .admit = host_admit,
    .skip = client_skip,
    .seat = client_seat,
    .submit = client_submit,
    .refresh = client_refresh,
    .hold = client_hold,
    .allowed = client_allowed,
    .set_counter = host_set_counter,
    .replay = playback_for_client,
    .feed = host_feed,
    .set_note = host_set_note,
    .finish = host_finish,
    .resume = host_resume,
    .answer = request_answer,
    .warn = host_warn,
    .fail = host_fail,
    .announce = host_announce,
    .quit = host_quit,
    .stopped = host_stopped,
    .name = client_name,
    .question = client_question,
};

static service *enlist(core *c, const parlor_plugin *plugin) {
    service *s = mem_alloc(1, sizeof *s);
    *s = (service){.host = functions, .core = c, .plugin = plugin};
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

static int start(service *s, parlor_error *error) {
    const parlor_plugin *plugin = s->plugin;
    set_error(error, "the %s plugin failed to start, and gave no cause", plugin->name);
    int status = plugin->service->start(&s->host, &s->instance, error);
    if (status < 0 && !s->instance)
        host_stopped(&s->host);
    if (status < 0)
        service_stop(s);
    return status;
}

int service_start(core *c, const parlor_plugin *plugin, parlor_error *error) {
    return start(enlist(c, plugin), error);
}

int source_start(const parlor_plugin *plugin, table *fed, const char *argument, int descriptor,
                 parlor_error *error) {
    service *s = fed->source = enlist(fed->core, plugin);
    s->fed = fed;
    s->host.table = &fed->shown;
    s->host.argument = s->argument = str_copy(argument);
    s->host.descriptor = descriptor;
    return start(s, error);
}

void service_stop(service *s) {
    if (s->fed)
        s->fed->source = NULL;
    s->fed = NULL;
    if (s->state != SERVICE_RUNNING)
        return;
    s->state = SERVICE_STOPPING;
    s->plugin->service->stop(s->instance);
}

service *service_for_command(const core *c, const char *command) {
    for (size_t i = 0; i < c->service_count; i++) {
        service *s = c->services[i];
        if (s->state == SERVICE_RUNNING && choice_has(s->plugin->service->commands, command))
            return s;
    }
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
    for (size_t i = c->service_count; i-- > 0;)
        if (is_keeper(c->services[i]) == keepers)
            service_stop(c->services[i]);
}

bool services_remain(const core *c, bool keepers) {
    for (size_t i = 0; i < c->service_count; i++)
        if (is_keeper(c->services[i]) == keepers && c->services[i]->state != SERVICE_STOPPED)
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
