#include "socket/tabs.h"

#include "socket/sending.h"

enum { RECOUNT_MS = 100 };

static void unlist(room *r) {
    if (r->listed)
        LIST_REMOVE(r, in_list);
    r->listed = false;
}

static void list_as_changed(tabs *all, room *r) {
    unlist(r);
    LIST_INSERT_HEAD(&all->changed, r, in_list);
    r->listed = r->stale = true;
}

static void on_recount(uv_timer_t *timer) {
    tabs *all = timer->data;
    for (room *r = LIST_FIRST(&all->uncounted), *next; r; r = next) {
        next = LIST_NEXT(r, in_list);
        if (room_may_count(r, uv_now(timer->loop)))
            list_as_changed(all, r);
    }
    if (LIST_EMPTY(&all->uncounted))
        uv_timer_stop(timer);
}

/* The host does not say what has changed. It may be what only some tabs see, such as the player's
 * name, so all are looked at, unless it was a watcher coming or going. The later count makes up for
 * whatever that hides. */
static void tell_room(tabs *all, room *r) {
    room_update(r, uv_now(all->flush.loop));
    bool uncounted = r->watchers != r->table->watchers;
    bool only_watchers =
        uncounted && r->round == r->version && r->watchers_seen != r->table->watchers;
    r->watchers_seen = r->table->watchers;
    if (uncounted) {
        LIST_INSERT_HEAD(&all->uncounted, r, in_list);
        r->listed = true;
        if (!uv_is_active((uv_handle_t *)&all->recount))
            uv_timer_start(&all->recount, on_recount, RECOUNT_MS, RECOUNT_MS);
    }
    if (only_watchers)
        return;
    for (tab *t = LIST_FIRST(&r->tabs), *next; t; t = next) {
        next = LIST_NEXT(t, in_room);
        tab_flush(t);
    }
    room_end_round(r);
}

static void on_sweep(uv_timer_t *timer) {
    tabs *all = timer->data;
    if (LIST_EMPTY(&all->all))
        uv_timer_stop(timer);
    tab *t;
    LIST_FOREACH (t, &all->all, in_all)
        tab_check_life(t);
}

static void before_waiting(uv_prepare_t *prepare) {
    tabs *all = prepare->data;
    for (room *r; (r = LIST_FIRST(&all->changed));) {
        unlist(r);
        tell_room(all, r);
    }
    while (!TAILQ_EMPTY(&all->due))
        tab_flush(TAILQ_FIRST(&all->due));
    uint64_t period = all->silence_seconds * 1000 / LIVENESS_CHECKS;
    if (!LIST_EMPTY(&all->all) && !uv_is_active((uv_handle_t *)&all->sweep))
        uv_timer_start(&all->sweep, on_sweep, period, period);
}

void tabs_init(web *w, handles *group) {
    tabs *all = &w->tabs;
    TAILQ_INIT(&all->due);
    handles_prepare(group, &all->flush, before_waiting, all);
    handles_timer(group, &all->recount, all);
    handles_timer(group, &all->sweep, all);
}

void tabs_free(tabs *all) {
    rooms_free(&all->rooms);
    frame_drop(&all->fleeting);
    for (size_t i = 0; i < WARNINGS_KEPT; i++)
        frame_drop(&all->warnings[i]);
}

static void warn(tabs *all, const char *text) {
    frame *f =
        frame_of_json(json_pack("{ss so}", "event", "warning", "message", json_safe_string(text)));
    tab *t;
    LIST_FOREACH (t, &all->all, in_all)
        tab_warn(t, f);
    frame_drop(&all->warnings[0]);
    for (size_t i = 1; i < WARNINGS_KEPT; i++)
        all->warnings[i - 1] = all->warnings[i];
    all->warnings[WARNINGS_KEPT - 1] = f;
}

void tabs_hear(web *w, const parlor_event *event) {
    tabs *all = &w->tabs;
    if (event->type == PARLOR_EVENT_WARNING && !w->host->serving)
        warn(all, event->text);
    if (!event->table)
        return;
    room *r = room_of(&all->rooms, event->table);
    room_forget_event(r);
    if (event->type == PARLOR_EVENT_CLOSE) {
        unlist(r);
        room_close(&all->rooms, r);
    } else if (!LIST_EMPTY(&r->tabs)) {
        list_as_changed(all, r);
    }
}
