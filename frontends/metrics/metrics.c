/* A host's figures for Prometheus, on a port of their own. No label holds a word of a guest's. */
#include "endpoint.h"
#include "exposition.h"
#include "lag.h"
#include "play.h"
#include "process.h"

#include <parlor/service.h>
#include <parlor/vitals.h>
#include <stdlib.h>

#define REFUSALS "parlor_refusals_total"
#define STORAGE "parlor_storage_healthy"
#define BUILD "parlor_build_info"

typedef struct metrics {
    const parlor_host *host;
    parlor_vitals *vitals;
    int64_t started; /* Unix milliseconds */
    endpoint endpoint;
    play_counts play;
    lag lag;
} metrics;

static void expose_load(parlor_vitals *vitals, buffer *out) {
    parlor_figures now;
    vitals->figures(vitals, &now);
    expose(out, "parlor_connections", "gauge", "Guests and watchers who are connected.",
           (double)now.connections);
    expose(out, "parlor_max_connections", "gauge", "The value of --max-connections.",
           (double)now.most_connections);
    expose(out, "parlor_tables", "gauge", "Open tables.", (double)now.tables);
    expose(out, "parlor_max_tables", "gauge", "The value of --max-tables.",
           (double)now.most_tables);
    expose(out, "parlor_skipped_events_total", "counter", "Events that slow watchers have missed.",
           (double)now.skipped);
}

static void expose_refusals(void *out, const char *code, uint64_t count) {
    expose_sample(out, REFUSALS, LABELS("code", code), (double)count);
}

static void expose_storage(void *out, const char *plugin, const char *trouble) {
    expose_sample(out, STORAGE, LABELS("plugin", plugin), !trouble);
}

static void describe(void *instance, buffer *out) {
    metrics *m = instance;
    expose_family(out, BUILD, "gauge", "Always 1; the label gives Parlor's version.");
    expose_sample(out, BUILD, LABELS("version", PARLOR_VERSION), 1);
    expose(out, "parlor_healthy", "gauge", "1 while the host can take and store moves.",
           !m->vitals->trouble(m->vitals));
    expose_family(out, STORAGE, "gauge", "1 while this plugin can store things.");
    m->vitals->health(m->vitals, expose_storage, out);
    expose_load(m->vitals, out);
    play_expose(&m->play, out);
    expose_family(out, REFUSALS, "counter",
                  "Commands, connections and requests that were refused.");
    m->vitals->refusals(m->vitals, expose_refusals, out);
    lag_expose(&m->lag, out);
    expose(out, "process_start_time_seconds", "gauge", "When the host started, in Unix time.",
           (double)m->started / 1000);
}

static void on_event(void *instance, const parlor_event *event) {
    play_count(&((metrics *)instance)->play, event);
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    if (!host->serving)
        return INVALID(error, "--metrics applies only to parlor serve");
    metrics *m = *instance = mem_alloc(1, sizeof *m);
    *m = (metrics){.host = host,
                   .vitals = host->extension(host, PARLOR_VITALS),
                   .started = unix_milliseconds(),
                   .endpoint = {.describe = describe,
                                .describe_slowly = process_expose,
                                .user = m,
                                .handles = {.loop = host->loop}}};
    lag_start(&m->lag, &m->endpoint.handles);
    int status = endpoint_open(&m->endpoint, host->setting(host, "metrics"), error);
    if (status < 0)
        return status;
    char text[ADDRESS_TEXT + 32];
    PRINT(text, "metrics: http://%s/metrics", m->endpoint.acceptor.address);
    host->announce(host, text);
    return 0;
}

static void on_closed(void *instance) {
    metrics *m = instance;
    const parlor_host *host = m->host;
    endpoint_free(&m->endpoint);
    play_counts_free(&m->play);
    free(m);
    host->stopped(host);
}

static void stop(void *instance) {
    endpoint_close(&((metrics *)instance)->endpoint, on_closed);
}

static const parlor_option options[] = {
    {"metrics", "[HOST:]PORT", NULL, NULL,
     "serve: offer /metrics to Prometheus here, on loopback unless a host is given",
     PARLOR_OPTION_IMPLIES},
    {0},
};

static const parlor_service service = {.start = start, .event = on_event, .stop = stop};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "metrics", .version = PARLOR_VERSION,
              .summary = "tells Prometheus how a host is doing", .options = options,
              .service = &service);
