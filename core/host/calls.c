#include "host/calls.h"

#include "host/clients/request.h"
#include "host/commands/questions.h"
#include "host/hosting.h"
#include "host/kinds/mirrored.h"
#include "host/kinds/replayed.h"
#include "host/lobby/coaching.h"
#include "host/lobby/resuming.h"
#include "host/loop/notices.h"
#include "host/loop/services.h"
#include "host/loop/vitals.h"
#include "host/tables/attendance.h"
#include "host/tables/playback.h"
#include "protocol/log_reader.h"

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
        notice_add(s->core, PARLOR_EVENT_WARNING, text);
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
    if (!t)
        return FAIL(error, "there is no table to feed");
    t->playback->timeline.live = live;
    return live ? mirrored_feed(t, line, length, error) : replayed_feed(t, line, length, error);
}

static void host_set_note(const parlor_host *host, const char *note) {
    if (service_of(host)->fed)
        table_set_note(service_of(host)->fed, note);
}

static void host_finish(const parlor_host *host, const char *trouble) {
    if (service_of(host)->fed)
        replayed_finish(service_of(host)->fed, trouble);
}

static int host_resume(const parlor_host *host, const char *path, bool one_game,
                       const parlor_table **resumed, parlor_error *error) {
    return resuming_for_service(service_of(host)->core, path, resumed, error);
}

static void host_fail(const parlor_host *host, const char *text) {
    notice_failure(service_of(host)->core, text);
}

static void host_announce(const parlor_host *host, const char *text) {
    notice_add(service_of(host)->core, PARLOR_EVENT_ADDRESS, text);
}

static void host_quit(const parlor_host *host) {
    core_quit(service_of(host)->core);
}

static void host_stopped(const parlor_host *host) {
    service_stopped(service_of(host));
}

static const char *host_peer(const parlor_client *client) {
    return client->peer;
}

static uint64_t host_number(const parlor_client *client) {
    return client->number;
}

static parlor_client *host_client(const parlor_host *host, uint64_t number) {
    return client_numbered(service_of(host)->core, number);
}

static parlor_client *host_asker(const parlor_request *request) {
    return request->client;
}

static int host_open_table(const parlor_host *host, const char *game, parlor_client *const *guests,
                           size_t count, parlor_error *error) {
    return hosting_open_table(service_of(host)->core, game, guests, count, error);
}

static void *host_extension(const parlor_host *host, const char *name) {
    core *c = service_of(host)->core;
    if (str_equal(name, PARLOR_CLOCK))
        return &c->clock.offered;
    if (str_equal(name, PARLOR_VITALS))
        return vitals_offer(c);
    if (str_equal(name, PARLOR_HOSTING))
        return hosting_offer(c);
    if (str_equal(name, PARLOR_COACHING))
        return coaching_offer(c);
    if (str_equal(name, PARLOR_CLUB))
        return c->club;
    if (str_equal(name, PARLOR_PEERS))
        return c->peers;
    if (str_equal(name, PARLOR_SQL))
        return c->sql;
    if (str_equal(name, PARLOR_JOURNAL))
        return c->journal;
    if (str_equal(name, PARLOR_LEDGER))
        return c->ledger;
    return str_equal(name, PARLOR_LOG_READER) ? &c->log_reader : NULL;
}

static bool host_has_game(const parlor_host *host, const char *name) {
    parlor_error unused;
    return catalog_find(service_of(host)->core->plugins, name, PARLOR_GAME, &unused) != NULL;
}

static void host_report(const parlor_host *host, const char *text) {
    notice_report(service_of(host)->core, "%s", text);
}

static const parlor_host calls = {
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
    .replay = replayed_for_client,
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
    .peer = host_peer,
    .number = host_number,
    .client = host_client,
    .asker = host_asker,
    .open_table = host_open_table,
    .extension = host_extension,
    .has_game = host_has_game,
    .report = host_report,
};

static int read_log(const parlor_log_reader *self, const char *path, bool glance,
                    const atomic_bool *cancelled, parlor_record_taker *take, void *user,
                    parlor_error *error) {
    const core *c = CONTAINER_OF(self, core, log_reader);
    return log_read_records(c->plugins, path, glance, cancelled, take, user, error);
}

void calls_offer(core *c) {
    c->calls = &calls;
    c->log_reader.read = read_log;
}
