#include "beat.h"

#include "errands.h"
#include "people/accounts.h"
#include "races/running.h"
#include "reports.h"
#include "store/upkeep.h"

/* After a kill, the time since the host was last noted alive is charged to nobody. On a site, a
 * host's lease does that for the games at its tables. */
enum { BEAT_MS = 1000, QUICK_BEAT_MS = 200, ALIVE_MS = 30000, QUICK_ALIVE_MS = 500 };

static void beat(uv_timer_t *timer);

/* Games are woken a batch at a time, so more may be due. */
static void on_beaten(errand *e, member *unused) {
    club *c = e->club;
    const json_t *due = json_object_get(e->task.found, "due");
    json_t *downtimes = json_object_get(e->task.found, "downtimes");
    c->is_beating = false;
    if (downtimes) {
        json_decref(c->downtimes);
        c->downtimes = json_incref(downtimes);
        c->was_cut_off = false;
    }
    for (size_t i = 0; i < json_array_size(due); i++)
        c->hosting->wake(c->hosting, json_string_value(json_array_get(due, i)));
    if (json_array_size(due))
        uv_timer_start(&c->beat_timer, beat, QUICK_BEAT_MS, 0);
    if (!e->task.found || json_number_at(e->task.found, "orders") == c->orders)
        return;
    c->orders = json_number_at(e->task.found, "orders");
    reports_check_exclusions(c);
    races_check_voids(c);
    accounts_check_members(c);
}

/* While the store is in trouble, only a write can show that it is well again. */
static void beat(uv_timer_t *timer) {
    club *c = timer->data;
    bool has_clocks = json_object_size(c->clocks_running) > 0 && !c->peers;
    uint64_t rest = has_clocks || c->clerk.trouble ? QUICK_ALIVE_MS : ALIVE_MS;
    bool notes_alive = c->was_cut_off || club_now(c) - c->alive_noted_at >= rest;
    uv_timer_start(timer, beat, has_clocks || c->signed_in ? QUICK_BEAT_MS : BEAT_MS, 0);
    if (c->is_beating)
        return;
    c->is_beating = true;
    if (notes_alive)
        c->alive_noted_at = club_now(c);
    errand_send(c, &chore_beat, NULL, NULL, "", notes_alive ? json_boolean(c->was_cut_off) : NULL,
                on_beaten);
}

void beat_start(club *c) {
    reports_check_exclusions(c);
    c->alive_noted_at = club_now(c);
    uv_timer_start(&c->beat_timer, beat, QUICK_BEAT_MS, 0);
}

void beat_end(club *c) {
    errand_send(c, &chore_end, NULL, NULL, "", NULL, NULL);
}

int64_t beat_downtime(parlor_club *self, int64_t since) {
    const json_t *gaps = ((club *)self)->downtimes;
    int64_t sum = 0;
    for (size_t i = 0; i < json_array_size(gaps); i++) {
        int64_t from = json_integer_value(json_array_get(json_array_get(gaps, i), 0));
        int64_t until = json_integer_value(json_array_get(json_array_get(gaps, i), 1));
        sum += MAX(until - MAX(from, since), 0);
    }
    return sum;
}
