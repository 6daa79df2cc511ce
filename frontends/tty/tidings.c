#include "tidings.h"

#include "kit/base/common.h"
#include "kit/base/json.h"

static void follow_remark(tidings *t, const parlor_event *event) {
    if (event->type == PARLOR_EVENT_MOVE || event->type == PARLOR_EVENT_MOVED) {
        t->remark[0] = '\0';
    } else if (event->type == PARLOR_EVENT_REPLY && str_equal(event->name, "ok")) {
        json_t *reply = json_loadb(event->line, event->length, 0, NULL);
        PRINT(t->remark, "%s", json_object_get(reply, "former_best") ? event->text : "");
        json_decref(reply);
    }
}

void tidings_hear(tidings *t, const parlor_event *event) {
    follow_remark(t, event);
}
