/* Feeds a table from another host, and dials again when the link drops. Its argument is the host's
 * address, perhaps followed by the command that finds the table. */
#include "kit/json.h"
#include "link.h"

#include <inttypes.h>
#include <parlor/service.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_RETRY_MS = 100, LAST_RETRY_MS = 2000 };

typedef struct remote {
    const parlor_host *host;
    address address;
    char title[300];
    const char *opening; /* the command to send on connecting, or NULL */
    host_link *link;
    bool has_connected;
    bool in_outage;
    uint64_t retry_ms;
    handles handles;
    uv_timer_t retry;
} remote;

static void hang_up(remote *r) {
    if (r->link)
        link_drop(r->link);
    r->link = NULL;
}

static void finish(remote *r, const char *trouble) {
    hang_up(r);
    r->host->finish(r->host, trouble);
}

static void dial(uv_timer_t *timer);

static void retry_later(remote *r, const char *note) {
    hang_up(r);
    r->host->set_note(r->host, note);
    uv_timer_start(&r->retry, dial, r->retry_ms, 0);
    r->retry_ms = MIN(r->retry_ms * 2, LAST_RETRY_MS);
}

static void on_lost(void *user, const char *cause) {
    remote *r = user;
    parlor_error error;
    r->link = NULL;
    if (!r->has_connected) {
        set_error(&error, "cannot connect to %s: %s; is a game running there with --listen?",
                  r->title, cause);
        finish(r, error.message);
        return;
    }
    set_error(&error, "lost the link to %s (%s); reconnecting", r->title, cause);
    if (!r->host->lingers && !r->in_outage)
        r->host->warn(r->host, error.message);
    retry_later(r, r->in_outage ? r->host->table->note : "Connection lost; reconnecting");
    r->in_outage = true;
}

static void on_connected(void *user) {
    remote *r = user;
    r->has_connected = true;
    if (r->opening)
        link_send(r->link, r->opening);
}

static void on_bye(remote *r) {
    r->in_outage = true;
    if (r->host->lingers)
        retry_later(r, "The host has left; waiting for it to return");
    else
        finish(r, NULL);
}

static void on_received(void *user, const line *next) {
    remote *r = user;
    parlor_error error;
    if (r->host->feed(r->host, next->text, next->length, true, &error) < 0) {
        set_error(&error, "%s:%" PRIu64 ": %s", r->title, next->number, error.message);
        finish(r, error.message);
        return;
    }
    json_t *event = json_loadb(next->text, next->length, 0, NULL);
    const char *name = json_text_at(event, "event");
    if (same(name, "bye")) {
        on_bye(r);
    } else if (same(name, "error")) {
        set_error(&error, "%s says: %.200s", r->title, json_text_at(event, "message"));
        finish(r, error.message);
    } else if (r->in_outage) {
        r->in_outage = false;
        r->retry_ms = FIRST_RETRY_MS;
        r->host->set_note(r->host, "");
    }
    json_decref(event);
}

static void dial(uv_timer_t *timer) {
    static const link_callbacks callbacks = {on_connected, on_received, on_lost};
    remote *r = timer->data;
    r->link = link_dial(r->host->loop, &r->address, &callbacks, r);
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    remote *r = *instance = allocate(1, sizeof *r);
    *r = (remote){.host = host,
                  .address = {"localhost", "2048"},
                  .retry_ms = FIRST_RETRY_MS,
                  .handles = {.loop = host->loop}};
    handles_timer(&r->handles, &r->retry, r);
    const char *space = strchr(host->argument, ' ');
    r->opening = space ? space + 1 : NULL;
    PRINT(r->title, "%.*s", (int)strcspn(host->argument, " "), host->argument);
    if (strpbrk(host->argument, "\r\n"))
        return INVALID(error, "a host or a table cannot have a line break in its name");
    if (address_parse(r->title, &r->address, error) < 0)
        return PARLOR_EINVAL;
    PRINT(r->title, strchr(r->address.host, ':') ? "[%s]:%s" : "%s:%s", r->address.host,
          r->address.port);
    uv_timer_start(&r->retry, dial, 0, 0);
    return 0;
}

static void on_closed(void *instance) {
    const parlor_host *host = ((remote *)instance)->host;
    free(instance);
    host->stopped(host);
}

static void stop(void *instance) {
    remote *r = instance;
    hang_up(r);
    handles_close(&r->handles, on_closed, r);
}

static const parlor_service service = {.start = start, .stop = stop};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "remote", .version = PARLOR_VERSION,
              .summary = "the source behind parlor watch", .service = &service);
