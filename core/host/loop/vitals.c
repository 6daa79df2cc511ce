#include "host/loop/vitals.h"

#include "host/loop/notices.h"
#include "host/loop/services.h"

enum { WATCH_MS = 1000 };

static core *core_of(parlor_vitals *self) {
    return CONTAINER_OF(self, core, vitals);
}

static void ask_services(parlor_vitals *self, parlor_health_taker *take, void *user) {
    const core *c = core_of(self);
    for (size_t i = 0; i < c->service_count; i++) {
        const service *s = c->services[i];
        parlor_health *health = service_extension(s, PARLOR_HEALTH);
        if (health)
            take(user, s->plugin->name, health->trouble(health));
    }
}

static void keep_first(void *user, const char *plugin, const char *trouble) {
    const char **first = user;
    if (!*first)
        *first = trouble;
}

static const char *first_trouble(parlor_vitals *self) {
    const char *first = core_of(self)->phase > RUNNING ? "stopping" : NULL;
    ask_services(self, keep_first, (void *)&first);
    return first;
}

static void read_figures(parlor_vitals *self, parlor_figures *figures) {
    const core *c = core_of(self);
    *figures = (parlor_figures){.connections = c->limits.connection_count,
                                .most_connections = c->limits.connections,
                                .tables = c->table_count,
                                .most_tables = c->limits.tables,
                                .skipped = c->skipped};
}

static void list_refusals(parlor_vitals *self, parlor_refusal_taker *take, void *user) {
    const core *c = core_of(self);
    for (size_t i = 0; i < COUNT_OF(c->refusals) && c->refusals[i].count; i++)
        take(user, c->refusals[i].code, c->refusals[i].count);
}

/* The last place is for all that find no other. */
void vitals_count_refusal(core *c, const char *code) {
    refusal_count *r = c->refusals, *last = r + COUNT_OF(c->refusals) - 1;
    char word[sizeof r->code];
    PRINT(word, "%s", code && *code ? code : "other");
    while (r < last && r->count && !str_equal(r->code, word))
        r++;
    if (!r->count++)
        PRINT(r->code, "%s", r < last ? word : "further");
}

static void count_refusal(parlor_vitals *self, const char *code) {
    vitals_count_refusal(core_of(self), code);
}

parlor_vitals *vitals_offer(core *c) {
    c->vitals =
        (parlor_vitals){first_trouble, ask_services, read_figures, list_refusals, count_refusal};
    return &c->vitals;
}

static void report_change(uv_timer_t *timer) {
    core *c = timer->data;
    if (c->phase != RUNNING)
        return;
    const char *trouble = first_trouble(&c->vitals);
    char now[sizeof c->reported_trouble];
    PRINT(now, "%s", trouble ? trouble : "");
    if (str_equal(now, c->reported_trouble))
        return;
    if (trouble)
        notice_report(c, "health: %s", now);
    else
        notice_report(c, "health: ok, no longer %s", c->reported_trouble);
    PRINT(c->reported_trouble, "%s", now);
}

void vitals_watch(core *c) {
    handles_timer(&c->handles, &c->health_timer, c);
    uv_timer_start(&c->health_timer, report_change, WATCH_MS, WATCH_MS);
}
