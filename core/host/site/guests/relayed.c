#include "host/site/guests/relayed.h"

#include "host/kinds/hosted.h"
#include "host/loop/notices.h"
#include "host/site/guests/travellers.h"
#include "host/site/shared/seating.h"
#include "host/tables/attendance.h"
#include "host/tables/publish.h"
#include "protocol/follow.h"

#include <stdlib.h>
#include <string.h>

typedef struct relay {
    keyed key; /* has no host while it is stranded */
    table *table;
    follower follower;
    bool was_stranded;
} relay;

static void brief(parlor_client *client) {
    const visit *stay = client->traveller ? client->traveller->stay : NULL;
    if (stay)
        message_send(client->core->site, stay->key.host, VISIT_BRIEF, stay->key.number, NULL);
}

static bool is_spent(const table *t) {
    return !t->relay->key.host;
}

static void close_relay(table *t) {
    site *s = t->core->site;
    if (s && json_number_at(s->stranded, t->name) == (int64_t)t->shown.slot)
        json_object_del(s->stranded, t->name);
    follower_free(&t->relay->follower);
    free(t->relay);
}

static const table_kind relayed_kind = {.rights = hosted_rights,
                                        .seat = hosted_seat,
                                        .brief = brief,
                                        .close = close_relay,
                                        .is_spent = is_spent,
                                        .is_hosted = true,
                                        .is_relayed = true};

/* The stranded table with that code, if there is one. */
static table *open_relayed(site *s, const char *code) {
    const json_t *slot = json_object_get(s->stranded, code);
    if (slot)
        return s->core->tables[json_integer_value(slot)];
    table *t = table_open(s->core, &relayed_kind, code);
    t->relay = mem_alloc(1, sizeof *t->relay);
    t->relay->table = t;
    t->relay->follower.plugins = s->core->plugins;
    return t;
}

/* The next owner may begin with another game, which does not follow from the last line; a follower
 * that has failed takes any `start`. */
static void take_line(table *t, const char *text, bool is_shown) {
    follower *f = &t->relay->follower;
    json_t *event = NULL;
    parlor_error error;
    int status = decode_line(text, strcspn(text, "\n"), &event, &error);
    if (status == 0 && (status = follow_event(f, event, &error)) < 0)
        status = follow_event(f, event, &(parlor_error){""});
    if (status < 0) {
        set_error(&error, "cannot show a table of another host: %s", error.message);
        notice_add(t->core, PARLOR_EVENT_WARNING, error.message);
    } else if (status != FOLLOWED_OTHER) {
        bool moves = status == FOLLOWED_STEP && f->step.type == PARLOR_EVENT_MOVE;
        parlor_effects effects;
        effects.count = 0;
        if (moves)
            match_apply(&t->match, &f->step, &effects, &error);
        match_set(&t->match, &f->match.setup, &f->match.progress, &f->match.state);
        if (status == FOLLOWED_REPEAT || f->step.type == PARLOR_EVENT_STATE)
            table_read_clocks(t, event, true);
        if (status == FOLLOWED_STEP)
            table_publish(t, &f->step, &effects, TO_CLIENTS);
        else if (is_shown)
            table_publish_state(t, TO_CLIENTS);
    }
    json_decref(event);
}

void relayed_take_position(table *t, const char *line) {
    take_line(t, line, false);
}

static void take_seating(table *t, json_t *seating_json) {
    seating_from_json(t, seating_json);
    json_decref(seating_json);
}

/* Its clocks stand still, as they will turn out to have done. */
static void strand(table *t) {
    table_stop_clocks(t);
    t->relay->key.host = 0;
    t->relay->was_stranded = true;
    json_put(t->core->site->stranded, t->name, json_integer((json_int_t)t->shown.slot));
    table_changed(t);
}

static void lose_owner(void *item) {
    relay *r = item;
    index_remove(&r->table->core->site->relays, &r->key);
    strand(r->table);
}

void relayed_strand(site *s, parlor_member owner) {
    index_visit(&s->relays, owner, lose_owner);
}

table *relayed_stand_in(site *s, const table *hosted) {
    table *t = open_relayed(s, hosted->name);
    buffer line = {0};
    if (hosted->shown.game) {
        table_encode_state(hosted, &line);
        take_line(t, buffer_text(&line), false);
    }
    buffer_free(&line);
    take_seating(t, seating_to_json(hosted));
    strand(t);
    return t;
}

static void open_stream(site *s, const message *m) {
    const char *code = m->fields[0];
    table *t = open_relayed(s, code);
    json_object_del(s->stranded, code);
    t->relay->key = (keyed){.host = m->from, .number = m->number};
    index_add(&s->relays, &t->relay->key);
    table_set_note(t, "");
}

table *relayed_find(const site *s, parlor_member owner, uint64_t number) {
    const relay *r = index_find(&s->relays, owner, number);
    return r ? r->table : NULL;
}

/* A `start` may come after an `over` that is lost with its game's tape. */
static void take_if_missed(table *t, uint64_t seq, const char *text) {
    static const char start[] = "{\"event\":\"start\"";
    bool starts = strncmp(text, start, strlen(start)) == 0;
    if (t->relay->was_stranded && (starts ? seq > t->shown.seq : seq == t->shown.seq + 1))
        take_line(t, text, false);
}

void relayed_receive(site *s, const message *m) {
    table *t = relayed_find(s, m->from, m->number);
    if (!t && m->type == STREAM_OPENS)
        open_stream(s, m);
    else if (t && (m->type == STREAM_STEP || m->type == STREAM_POSITION))
        take_line(t, m->fields[0], m->type == STREAM_STEP);
    else if (t && m->type == STREAM_EARLIER)
        take_if_missed(t, message_value(m), m->fields[1]);
    else if (t && m->type == STREAM_NEWS)
        table_announce(t, &(parlor_event){.name = m->fields[0],
                                          .line = m->fields[1],
                                          .length = strlen(m->fields[1]),
                                          .text = m->fields[2]});
    else if (t && m->type == STREAM_SEATING)
        take_seating(t, json_loads(m->fields[0], 0, NULL));
    else if (t && m->type == STREAM_CLOSES)
        lose_owner(t->relay);
}
