#include "host/tables/table.h"

#include "kit/base/days.h"
#include "kit/base/text.h"
#include "protocol/decode.h"

#include <stdlib.h>
#include <strings.h>

static int64_t hold_left(const parlor_table *shown, int seat) {
    const table *t = (const table *)shown;
    return MAX((int64_t)(t->hold_ends[seat] - clock_now(&t->core->clock)), 0);
}

void table_hold_seat(table *t, int seat, int64_t milliseconds) {
    t->hold_ends[seat] = clock_now(&t->core->clock) + (uint64_t)milliseconds;
    t->shown.seats[seat].held_until = clock_date(&t->core->clock) + milliseconds;
}

int64_t table_clock_left(const table *t, int seat) {
    int64_t spent =
        seat == t->shown.ticking ? (int64_t)clock_now(&t->core->clock) - t->clock_since : 0;
    return MAX(t->match.progress.clocks[seat] - MAX(spent, 0), 0);
}

void table_read_clocks(table *t, const json_t *state, bool is_live) {
    for (int seat = 0; seat < PARLOR_MAX_SEATS; seat++)
        t->match.progress.clocks[seat] = decode_clock(state, seat);
    t->shown.ticking = is_live ? match_ticking(&t->match) : PARLOR_NOBODY;
    t->clock_since = (int64_t)clock_now(&t->core->clock);
}

void table_stop_clocks(table *t) {
    if (t->shown.ticking >= 0)
        t->match.progress.clocks[t->shown.ticking] = table_clock_left(t, t->shown.ticking);
    t->shown.ticking = PARLOR_NOBODY;
}

static int64_t clock_left(const parlor_table *shown, int seat) {
    return shown->game && terms_have_clocks(shown->terms)
               ? table_clock_left((const table *)shown, seat)
               : -1;
}

bool table_is_sealed(const table *t) {
    const setup *s = &t->match.setup;
    if (!t->kind->is_hosted && (s->seed_known || !t->kind->relay))
        return false;
    return s->terms.daily ? clock_date(&t->core->clock) < day_ends(s->terms.daily)
                          : *s->terms.race && !t->race_is_over;
}

table *table_open(core *c, const table_kind *kind, const char *name) {
    size_t slot = 0;
    while (slot < c->table_capacity && c->tables[slot])
        slot++;
    table *t = mem_alloc(1, sizeof *t);
    t->core = c;
    t->kind = kind;
    PRINT(t->name, "%s", name);
    t->shown = (parlor_table){.name = t->name,
                              .slot = slot,
                              .hosted = kind->is_hosted,
                              .note = t->note,
                              .autoplay_speed = c->autoplay_speed,
                              .id = t->match.setup.id,
                              .hold_left = hold_left,
                              .terms = &t->match.setup.terms,
                              .ticking = PARLOR_NOBODY,
                              .clock_left = clock_left,
                              .details = &t->details,
                              .relayed = kind->is_relayed};
    TAILQ_INIT(&t->clients);
    TAILQ_INIT(&t->waiting);
    t->handles.loop = &c->loop;
    c->tables = mem_grow(c->tables, &c->table_capacity, slot, sizeof(table *));
    c->tables[slot] = t;
    c->table_count += !kind->is_relayed;
    return t;
}

table *table_next(const core *c, size_t *slot) {
    while (*slot < c->table_capacity)
        if (c->tables[(*slot)++])
            return c->tables[*slot - 1];
    return NULL;
}

table *table_find(const core *c, const char *name) {
    table *t;
    for (size_t slot = 0; (t = table_next(c, &slot));)
        if (strcasecmp(t->name, name) == 0 && !t->kind->is_relayed)
            break;
    return t;
}

void table_changed(table *t) {
    core *c = t->core;
    buffer_clear(&t->listed_line);
    free(c->listed);
    c->listed = NULL;
    if (t->changed)
        return;
    t->changed = true;
    TAILQ_INSERT_TAIL(&c->changed, t, in_changed);
    core_wake(c);
}

void table_set_counter(table *t, const char *name, int64_t value) {
    parlor_table *shown = &t->shown;
    size_t i = 0;
    while (i < shown->counter_count && !str_equal(shown->counters[i].name, name))
        i++;
    if (i == PARLOR_MAX_COUNTERS || (i < shown->counter_count && shown->counters[i].value == value))
        return;
    shown->counter_count = MAX(shown->counter_count, i + 1);
    PRINT(shown->counters[i].name, "%s", name);
    shown->counters[i].value = value;
    table_changed(t);
}

void table_rename(table *t, int seat, const char *name) {
    match_rename(&t->match, seat, name);
    PRINT(t->shown.seats[seat].name, "%s", name);
    table_changed(t);
}

void table_set_note(table *t, const char *note) {
    buffer safe = {0};
    text_add_safely(&safe, note, false);
    PRINT(t->note, "%s", buffer_text(&safe));
    buffer_free(&safe);
    table_changed(t);
}

step table_state_step(const table *t) {
    return (step){
        .type = PARLOR_EVENT_STATE,
        .seq = t->latest.seq,
        .clock = t->shown.ticking < 0 ? 0 : (int32_t)MAX(table_clock_left(t, t->shown.ticking), 1),
        .time = t->shown.timeline ? t->latest.time : clock_date(&t->core->clock)};
}
