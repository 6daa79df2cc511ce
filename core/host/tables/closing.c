#include "host/tables/closing.h"

#include "host/loop/services.h"
#include "host/tables/attendance.h"
#include "host/tables/best.h"
#include "host/tables/keeping.h"
#include "host/tables/opponent.h"
#include "host/tables/pacer.h"
#include "host/tables/reviews.h"

#include <stdlib.h>

static void tell_services(table *t, parlor_event_type type) {
    services_tell(t->core,
                  &(parlor_event){.type = type, .table = &t->shown, .name = "", .text = ""});
}

static void release(void *user) {
    table *t = user;
    free(t->hosting);
    free(t);
}

void table_close(table *t) {
    core *c = t->core;
    parlor_client *client;
    TAILQ_FOREACH (client, &t->clients, at_table)
        client_set_seat(client, -1);
    while (!TAILQ_EMPTY(&t->clients))
        client_move(TAILQ_FIRST(&t->clients), NULL);
    opponent_stop(t);
    pacer_stop(t);
    review_forget(t);
    best_forget(t);
    keeping_end(t, false);
    if (t->kind->close)
        t->kind->close(t);
    table_changed(t);
    TAILQ_REMOVE(&c->changed, t, in_changed);
    tell_services(t, PARLOR_EVENT_CLOSE);
    c->tables[t->shown.slot] = NULL;
    c->table_count -= !t->kind->is_relayed;
    match_free(&t->match);
    tape_free(&t->tape);
    buffer_free(&t->listed_line);
    buffer_free(&t->listed_text);
    handles_close(&t->handles, release, t);
}

void tables_tell_changes(core *c) {
    for (table *t; (t = TAILQ_FIRST(&c->changed));) {
        TAILQ_REMOVE(&c->changed, t, in_changed);
        t->changed = false;
        bool may_close = t->kind->is_spent ? t->kind->is_spent(t) : !t->kind->is_hosted;
        if (t != c->main && may_close && TAILQ_EMPTY(&t->clients))
            table_close(t);
        else
            tell_services(t, PARLOR_EVENT_CHANGE);
    }
}

void tables_halt(core *c) {
    table *t;
    for (size_t slot = 0; (t = table_next(c, &slot));) {
        opponent_stop(t);
        pacer_stop(t);
        if (t->kind->halt)
            t->kind->halt(t);
    }
}

void tables_put_aside(core *c) {
    table *t;
    for (size_t slot = 0; (t = table_next(c, &slot));)
        keeping_end(t, false);
}

void tables_close(core *c) {
    table *t;
    for (size_t slot = 0; (t = table_next(c, &slot));)
        table_close(t);
}
