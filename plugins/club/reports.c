#include "reports.h"

#include "errands.h"
#include "store/upkeep.h"

#include <stdlib.h>

void reports_add(const club *c, const char *subject, const char *name, const char *news) {
    char *text = str_format("%s %s %s", subject, name, news);
    c->host->report(c->host, text);
    free(text);
}

static void report_changes(const club *c, json_t *before, json_t *now) {
    const char *id;
    json_t *name;
    json_object_foreach (now, id, name) {
        if (json_object_get(before, id))
            continue;
        if (json_is_string(name))
            reports_add(c, "account", json_string_value(name), "banned");
        else
            reports_add(c, "game", id, "voided");
    }
    json_object_foreach (before, id, name)
        if (json_is_string(name) && !json_object_get(now, id))
            reports_add(c, "account", json_string_value(name), "unbanned");
}

static void on_listed(errand *e, member *unused) {
    club *c = e->club;
    if (e->status < 0 || !e->task.found)
        return;
    if (c->exclusions)
        report_changes(c, c->exclusions, e->task.found);
    json_decref(c->exclusions);
    c->exclusions = json_incref(e->task.found);
}

void reports_check_exclusions(club *c) {
    errand_send(c, &chore_list_exclusions, NULL, NULL, "", NULL, on_listed);
}
