#include "host/tables/pacer.h"

#include "host/tables/publish.h"
#include "kit/present/standings.h"

#include <stdlib.h>

/* A longer pause was a break rather than thought, and a computer's game has none at all. */
enum { LONGEST_PAUSE_MS = 10000, SHORTEST_PAUSE_MS = 20, TELLING_MS = 100 };

typedef struct pacer {
    char id[PARLOR_ID];
    bool has_seen_start;
    tape tape;
    match match; /* of the recording, after the entry before `next` */
    size_t next;
    uint64_t due; /* of that next entry; 0 until the player has moved */
    host_timer timer;
    handles handles;
} pacer;

static json_t *describe(const match *m, int number, json_t *shades) {
    parlor_view view;
    match_view(m, &view);
    return json_pack("{si ss ss sI sI sb so}", "racer", number, "name", m->setup.players[0], "id",
                     m->setup.id, "score", (json_int_t)match_standing(m).score, "milestone",
                     (json_int_t)view.milestone, "done", m->progress.ending != NOT_OVER, "board",
                     standings_board(&view, match_game(m)->flags, shades));
}

static void tell(table *t) {
    const pacer *p = t->pacer;
    json_t *shades = json_object();
    json_t *own = describe(&t->match, 1, shades), *other = describe(&p->match, 2, shades);
    json_put(own, "table", json_string(t->name));
    json_put(other, "recorded", json_true());
    int64_t lead = json_number_at(own, "score") - json_number_at(other, "score");
    json_put(own, "place", json_integer(1 + (lead < 0)));
    json_put(other, "place", json_integer(1 + (lead > 0)));
    bool final = !table_in_progress(t);
    json_t *line = json_pack("{ss ss ss sb s[oo] so}", "event", "standings", "race", "chase",
                             "game", t->shown.game->name, "final", final, "racers",
                             lead < 0 ? other : own, lead < 0 ? own : other, "shades", shades);
    buffer text = {0};
    if (final) {
        standings_add_text(&text, line);
        json_put(line, "message", json_string(buffer_text(&text)));
    }
    table_publish_news(t, line, buffer_text(&text));
    buffer_free(&text);
}

static void run_until(pacer *p, uint64_t now) {
    while (p->due && p->due <= now && p->next < p->tape.length) {
        tape_advance(&p->tape, p->next++, &p->match, NULL);
        const tape_entry *e = &p->tape.entries[p->next - 1];
        if (p->next < p->tape.length)
            p->due +=
                (uint64_t)CLAMP(e[1].step.time - e->step.time, SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS);
    }
}

static void on_due(void *user) {
    table *t = user;
    pacer *p = t->pacer;
    uint64_t now = clock_now(&t->core->clock);
    run_until(p, now);
    tell(t);
    if (p->due && p->next < p->tape.length)
        host_timer_at(&p->timer, MAX(p->due, now + TELLING_MS));
}

void pacer_start(table *t, const char *id, tape *recorded) {
    pacer_stop(t);
    pacer *p = t->pacer = mem_alloc(1, sizeof *p);
    PRINT(p->id, "%s", id);
    p->tape = *recorded;
    *recorded = (tape){0};
    tape_restore(&p->tape, p->next++, &p->match);
    p->handles.loop = &t->core->loop;
    host_timer_open(&p->timer, &t->core->clock, &p->handles, on_due, t);
    pacer_follow(t);
}

/* Once the player's game has ended, it is held against the whole of the recording. */
void pacer_follow(table *t) {
    pacer *p = t->pacer;
    if (!p)
        return;
    if (!str_equal(p->id, t->shown.id)) {
        if (p->has_seen_start)
            pacer_stop(t);
    } else if (table_in_progress(t)) {
        p->has_seen_start = true;
        if (!p->due && t->shown.ply)
            p->due = clock_now(&t->core->clock);
        on_due(t);
    } else {
        tape_restore(&p->tape, p->tape.length - 1, &p->match);
        tell(t);
        pacer_stop(t);
    }
}

void pacer_stop(table *t) {
    pacer *p = t->pacer;
    if (!p)
        return;
    t->pacer = NULL;
    host_timer_stop(&p->timer);
    tape_free(&p->tape);
    match_free(&p->match);
    handles_close(&p->handles, free, p);
}
