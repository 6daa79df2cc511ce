#include "socket/summary.h"

#include "kit/present/board.h"
#include "kit/present/listing.h"
#include "kit/present/terms.h"

#include <string.h>

/* The last stands for `new` with the name of any game. */
static const char *const questioned[QUESTIONED_COMMANDS] = {
    "new", "leave", "resign", "takeover", "undo", "hint", "autoplay", "new GAME"};

viewpoint viewpoint_of(const parlor_host *host, const parlor_client *client, dialect wanted) {
    viewpoint from = {
        .dialect = wanted, .allowed = host->allowed(client), .seat = host->seat(client)};
    const char *name = host->name(client);
    memcpy(from.name, name, strnlen(name, sizeof from.name - 1));
    for (size_t i = 0; wanted == LEAN && i < QUESTIONED_COMMANDS; i++)
        from.questions[i] = host->question(client, questioned[i]);
    return from;
}

bool viewpoints_equal(const viewpoint *a, const viewpoint *b) {
    for (size_t i = 0; i < QUESTIONED_COMMANDS; i++)
        if (a->questions[i] != b->questions[i])
            return false;
    return a->dialect == b->dialect && a->allowed == b->allowed && a->seat == b->seat &&
           str_equal(a->name, b->name);
}

static json_t *describe_rights(uint32_t allowed) {
    static const struct {
        uint32_t bit;
        const char *name;
    } rights[] = {{PARLOR_MAY_MOVE, "move"},           {PARLOR_MAY_RESTART, "restart"},
                  {PARLOR_MAY_UNDO, "undo"},           {PARLOR_MAY_SEEK, "seek"},
                  {PARLOR_MAY_TAKE_OVER, "take-over"}, {PARLOR_MAY_BROWSE, "browse"},
                  {PARLOR_MAY_RENAME, "rename"},       {PARLOR_MAY_LEAVE, "leave"},
                  {PARLOR_MAY_CHOOSE, "choose"},       {PARLOR_MAY_SIT, "sit"},
                  {PARLOR_MAY_RESIGN, "resign"},       {PARLOR_MAY_HINT, "hint"},
                  {PARLOR_MAY_AUTOPLAY, "autoplay"},   {PARLOR_MAY_REVIEW, "review"},
                  {PARLOR_MAY_REWIND, "rewind"}};
    json_t *list = json_array();
    for (size_t i = 0; i < COUNT_OF(rights); i++)
        if (allowed & rights[i].bit)
            json_array_append_new(list, json_string(rights[i].name));
    return list;
}

static json_t *describe_counters(const parlor_table *table) {
    parlor_counter counters[MOST_COUNTERS];
    size_t count = table->game ? table_counters(table, counters) : 0;
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_pack("{ss sI}", "name", counters[i].name, "value",
                                              (json_int_t)counters[i].value));
    return list;
}

static json_t *describe_seats(const parlor_table *table) {
    bool waits = table->hosted || table->seats[0].presence == PARLOR_VACANT ||
                 table->seats[1].presence == PARLOR_VACANT;
    int count = table->game ? table->game->game->seats : waits ? PARLOR_MAX_SEATS : 0;
    json_t *list = json_array();
    for (int seat = 0; seat < count; seat++)
        json_array_append_new(list, listing_seat(table, seat));
    return list;
}

static json_t *describe_timeline(const parlor_timeline *t) {
    if (!t)
        return json_null();
    json_t *marks = json_array();
    for (const parlor_mark *m = t->marks; (size_t)(m - t->marks) < t->mark_count; m++)
        json_array_append_new(marks,
                              json_pack("{sI ss sI}", "position", (json_int_t)m->position, "kind",
                                        m->kind == PARLOR_MARK_GAME ? "game" : "milestone", "value",
                                        (json_int_t)m->value));
    return json_pack("{sI sI sf sb sb sb so}", "position", (json_int_t)t->position, "length",
                     (json_int_t)t->length, "speed", t->speed, "paused", t->paused, "live", t->live,
                     "complete", t->complete, "marks", marks);
}

/* The fields that a viewpoint fills have their places here. */
json_t *summary_common(const parlor_table *table, size_t watchers) {
    static const parlor_table nowhere = {.note = ""};
    const parlor_table *t = table ? table : &nowhere;
    return json_pack("{ss ss? ss? ss? so sn sn sn so so sI so sb so so sf so?}", "event", "table",
                     "table", t->name, "id", t->game && *t->id ? t->id : NULL, "game",
                     t->game ? t->game->name : NULL, "options",
                     json_from_options(t->options, t->option_count), "name", "seat", "may",
                     "counters", describe_counters(t), "seats", describe_seats(t), "watchers",
                     (json_int_t)watchers, "note", json_safe_string(t->note), "practice",
                     t->practice, "timeline", describe_timeline(t->timeline), "autoplay",
                     t->autoplaying ? json_pack("{sf}", "speed", t->autoplay_speed) : json_null(),
                     "pace", t->autoplay_speed, "terms", table ? terms_as_json(t->terms) : NULL);
}

json_t *summary_from(json_t *common, const viewpoint *from) {
    json_t *message = json_copy(common);
    json_put(message, "name", json_string(from->name));
    json_put(message, "seat", from->seat < 0 ? json_null() : json_integer(from->seat));
    json_put(message, "may", describe_rights(from->allowed));
    if (from->dialect == LEAN) {
        json_t *questions = json_object();
        for (size_t i = 0; i < QUESTIONED_COMMANDS; i++)
            if (from->questions[i])
                json_put(questions, questioned[i], json_string(from->questions[i]));
        json_put(message, "questions", questions);
    }
    return message;
}
