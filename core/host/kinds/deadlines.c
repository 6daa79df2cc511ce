#include "host/kinds/deadlines.h"

#include "host/tables/keeping.h"
#include "kit/base/days.h"

enum {
    COUNTDOWN_MS = 10000,
    SHORTEST_VISIT_MS = 1000,  /* so that whoever has woken a game gets to sit down */
    SHORTEST_SLEEP_MS = 15000, /* a game whose flag falls sooner stays for that */
};

uint64_t deadline_of_game(const table *t) {
    const host_clock *clock = &t->core->clock;
    int day = t->match.setup.terms.daily;
    if (table_in_progress(t) && t->hosting->is_called_off)
        return 0;
    if (table_in_progress(t) && day)
        return clock_now(clock) + (uint64_t)MAX(day_ends(day) - clock_date(clock), 0);
    return t->shown.ticking < 0
               ? NEVER
               : clock_now(clock) + (uint64_t)table_clock_left(t, t->shown.ticking);
}

static uint64_t after_idle_time(const table *t) {
    return t->hosting->active_at + t->core->limits.idle_seconds * 1000;
}

uint64_t deadline_of_idling(const table *t) {
    return t->shown.ticking < 0 ? after_idle_time(t) : NEVER;
}

bool deadlines_are_days(const table *t) {
    return seats_setup(t)->terms.days && (t->hosting->waiting || table_in_progress(t));
}

uint64_t deadline_of_visit(const table *t) {
    const hosting *h = t->hosting;
    if (h->waiting)
        return h->active_at + (uint64_t)h->waiting->setup.terms.days * DAY_MS;
    bool is_empty = seats_with(t, PARLOR_PRESENT) < 0 && !t->shown.watchers;
    uint64_t due = is_empty ? h->active_at + SHORTEST_VISIT_MS : after_idle_time(t);
    bool may_sleep = keeping_can_sleep(t) &&
                     MAX(due, clock_now(&t->core->clock)) + SHORTEST_SLEEP_MS < deadline_of_game(t);
    return may_sleep ? due : NEVER;
}

static uint64_t deadline_of_seats(const table *t) {
    uint64_t due = seats_with(t, PARLOR_AWAY) < 0 ? deadline_of_idling(t) : NEVER;
    for (int seat = 0; seat < seats_count(t); seat++)
        if (t->shown.seats[seat].presence == PARLOR_AWAY)
            due = MIN(MIN(due, clock_now(&t->core->clock) + COUNTDOWN_MS), t->hold_ends[seat]);
    return due;
}

void deadlines_wind(table *t) {
    uint64_t due = deadlines_are_days(t) ? deadline_of_visit(t) : deadline_of_seats(t);
    if (t->core->phase <= RUNNING)
        host_timer_at(&t->hosting->timer, MIN(due, deadline_of_game(t)));
}
