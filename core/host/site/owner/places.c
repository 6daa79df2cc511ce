#include "host/site/owner/places.h"

#include "host/kinds/hosted.h"
#include "host/lobby/directory.h"
#include "host/tables/keeping.h"

#include <stdlib.h>
#include <string.h>

enum { LISTED_SCORE_MS = 10000 };

/* A table is published again when any of this has changed. */
typedef struct outline {
    char names[PARLOR_MAX_SEATS][PARLOR_NAME];
    char hashes[PARLOR_MAX_SEATS][PARLOR_TOKEN_HASH];
    char accounts[PARLOR_MAX_SEATS][PARLOR_ID];
    char id[PARLOR_ID];
    int64_t interest;
    bool is_listed, is_over, is_unkept, race_is_over;
} outline;

typedef struct placing {
    outline published;
    uint64_t published_at;
    bool is_stale;
} placing;

/* The ledger has no game without a move, but an account's own list must. */
static bool is_unkept(const table *t) {
    const parlor_record *r = keeping_record(t);
    return (*t->hosting->chairs[0].account || *t->hosting->chairs[1].account) &&
           (!t->shown.game || (table_in_progress(t) && r && !r->begun));
}

static void draw_outline(table *t, outline *o) {
    memset(o, 0, sizeof *o);
    for (int seat = 0; seat < PARLOR_MAX_SEATS; seat++) {
        const chair *ch = &t->hosting->chairs[seat];
        PRINT(o->names[seat], "%s", t->shown.seats[seat].name);
        PRINT(o->hashes[seat], "%s", ch->hash);
        PRINT(o->accounts[seat], "%s", ch->account);
    }
    PRINT(o->id, "%s", t->shown.game ? t->shown.id : "");
    o->is_listed = directory_lists(t);
    o->interest = o->is_listed ? directory_interest(t) : 0;
    o->is_over = t->shown.game && !table_in_progress(t);
    o->is_unkept = is_unkept(t);
    o->race_is_over = t->race_is_over;
}

static json_t *describe_chair(const table *t, int seat) {
    const chair *ch = &t->hosting->chairs[seat];
    parlor_presence presence = t->shown.seats[seat].presence;
    if (presence == PARLOR_VACANT || presence == PARLOR_COMPUTER)
        return json_null();
    return json_pack("{ss ss ss sb sb}", "name", t->shown.seats[seat].name, "hash", ch->hash,
                     "account", ch->account, "guest", t->shown.guests[seat], "bot",
                     t->shown.bots[seat]);
}

static json_t *describe(const table *t) {
    const host_clock *clock = &t->core->clock;
    const plan *waiting = t->hosting->waiting;
    json_t *chairs = json_array();
    for (int seat = 0; seat < seats_count(t); seat++)
        json_array_append_new(chairs, describe_chair(t, seat));
    json_t *facts = json_pack("{so sb}", "chairs", chairs, "race_is_over", t->race_is_over);
    if (waiting)
        json_object_update_new(
            facts, json_pack("{so so* sb}", "plan", json_safe_string(waiting->text), "terms",
                             terms_as_json(&waiting->setup.terms), "practice", waiting->practice));
    json_int_t date = clock_date(clock) - (int64_t)clock_now(clock) + t->clock_since;
    if (t->shown.ticking >= 0)
        json_put(facts, "clock",
                 json_pack("{sI sI sI}", "seq", (json_int_t)t->shown.seq, "left",
                           (json_int_t)t->match.progress.clocks[t->shown.ticking], "date", date));
    return facts;
}

static void publish(site *s, table *t, const outline *o) {
    const char *race = t->shown.terms->race;
    buffer facts = {0};
    parlor_record unkept;
    json_add(&facts, describe(t), 0);
    if (o->is_unkept)
        unkept = seats_sum_up(t);
    s->keeper->publish(s->keeper,
                       &(parlor_place){.code = t->name,
                                       .is_table = true,
                                       .bunch = *race ? race : t->name,
                                       .game = o->id,
                                       .token_hashes = {o->hashes[0], o->hashes[1]},
                                       .unkept = o->is_unkept ? &unkept : NULL,
                                       .listing = o->is_listed ? directory_entry(t) : NULL,
                                       .interest = o->interest,
                                       .facts = buffer_text(&facts)});
    buffer_free(&facts);
}

static void publish_if_changed(site *s, table *t) {
    placing *p = t->placing = t->placing ? t->placing : mem_alloc(1, sizeof *p);
    outline now;
    draw_outline(t, &now);
    if (p->published_at && !p->is_stale && same_bytes(&now, &p->published, sizeof now))
        return;
    memcpy(&p->published, &now, sizeof now);
    p->published_at = clock_now(&s->core->clock);
    p->is_stale = false;
    publish(s, t, &now);
}

/* The score in a list may be some seconds old. */
static bool outdates(placing *p, const parlor_event *event, uint64_t now) {
    bool is_scored = event->table->game->game->flags & PARLOR_GAME_SCORED;
    p->is_stale |= is_scored && p->published.is_listed && now >= p->published_at + LISTED_SCORE_MS;
    return event->type != PARLOR_EVENT_MOVE || p->is_stale || p->published.is_unkept;
}

void places_hear(site *s, const parlor_event *event) {
    table *t = (table *)event->table;
    if (!t || !t->hosting)
        return;
    if (event->type == PARLOR_EVENT_CHANGE) {
        publish_if_changed(s, t);
    } else if (event->type == PARLOR_EVENT_CLOSE) {
        s->keeper->withdraw(s->keeper, t->name);
        free(t->placing);
        t->placing = NULL;
    } else if (t->placing && parlor_event_has_position(event) &&
               outdates(t->placing, event, clock_now(&s->core->clock))) {
        table_changed(t);
    }
}

/* A table that is storing cannot close, so it clashes again a moment later. */
void places_clash(void *s, const char *code) {
    table *t = table_find(((site *)s)->core, code);
    if (!t || !t->placing)
        return;
    t->placing->is_stale = true;
    table_changed(t);
    if (!t->is_storing)
        hosted_close(t, "another table has the same code");
}

void places_forget(const site *s) {
    table *t;
    for (size_t slot = 0; (t = table_next(s->core, &slot));) {
        free(t->placing);
        t->placing = NULL;
    }
}
