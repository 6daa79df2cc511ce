#include "backlog.h"

#include "cards.h"

#include <inttypes.h>
#include <stdlib.h>

enum { BATCH = 200, PUT_OFF_MS = 60000 };

void candidates_add(candidates *c, const char *id, int64_t time) {
    c->items = mem_grow(c->items, &c->capacity, c->count, sizeof *c->items);
    PRINT(c->items[c->count].id, "%s", id);
    c->items[c->count++].time = time;
}

static bool take_candidate(void *user, const parlor_record *r) {
    candidates *c = user;
    c->mark = MAX(c->mark, r->mark);
    if (game_is_reviewed(r))
        candidates_add(c, r->id, r->updated);
    return true;
}

candidates candidates_find(const store *s, parlor_search search) {
    candidates c = {0};
    parlor_error unused;
    s->ledger->games(s->ledger, &search, take_candidate, &c, &unused);
    return c;
}

bool backlog_is_reviewed(store *s, const char *id) {
    sql_row *row = sql_run(&s->db, "SELECT 1 FROM reviews WHERE id = ?", "t", id);
    sql_reset(row);
    return row != NULL;
}

void backlog_add(store *s, const candidates *c) {
    sql_script(&s->db, "BEGIN IMMEDIATE");
    for (size_t i = 0; i < c->count; i++)
        sql_run(&s->db,
                "INSERT INTO backlog SELECT ?1, ?2, 0"
                " WHERE NOT EXISTS (SELECT 1 FROM reviews WHERE id = ?1) ON CONFLICT DO NOTHING",
                "ti", c->items[i].id, c->items[i].time);
    if (s->serving && c->mark) {
        sql_script(&s->db, "DELETE FROM marks");
        sql_run(&s->db, "INSERT INTO marks VALUES (?)", "i", c->mark);
    }
    sql_script(&s->db, "COMMIT");
}

/* A ledger without that mark or a higher one was made again after the date was set back. */
static int64_t last_mark(store *s) {
    int64_t mark = sql_number(&s->db, "SELECT mark FROM marks");
    candidates since = candidates_find(
        s, (parlor_search){.flags = PARLOR_FIND_CHANGED, .after = MAX(mark, 1) - 1, .most = 1});
    free(since.items);
    return since.mark ? mark : 0;
}

void backlog_follow_ledger(store *s) {
    parlor_search search = {.flags = PARLOR_FIND_CHANGED, .after = last_mark(s), .most = BATCH};
    while (!atomic_load(s->cancelled) && s->db.status == SQLITE_OK) {
        candidates c = candidates_find(s, search);
        if (c.mark)
            backlog_add(s, &c);
        free(c.items);
        if (!c.mark)
            return;
        search.after = c.mark;
    }
}

static bool take_record(void *user, const parlor_record *r) {
    parlor_record *copy = user;
    *copy = *r;
    copy->log = r->log ? str_copy(r->log) : NULL;
    return false;
}

static void keep_seat(store *s, const parlor_record *r, int seat, const json_t *found) {
    buffer mistakes = {0};
    const char *kind;
    json_t *count;
    json_object_foreach (json_object_get(found, "mistakes"), kind, count)
        buffer_print(&mistakes, "%" PRId64 " %s\n", (int64_t)json_integer_value(count), kind);
    const json_t *accuracy = json_object_get(found, "accuracy");
    bool is_new = sql_run(&s->db,
                          "INSERT INTO reviews VALUES (?, ?, nullif(?, -1), ?)"
                          " ON CONFLICT DO NOTHING RETURNING 1",
                          "tirt", r->id, (int64_t)seat,
                          json_is_number(accuracy) ? json_number_value(accuracy) : -1,
                          buffer_text(&mistakes));
    buffer_free(&mistakes);
    if (is_new)
        cards_add_mistakes(s, r, seat, json_object_get(found, "puzzles"));
}

/* Without a summary, it is noted that the game cannot be judged. */
static void keep(store *s, const char *id, const parlor_record *r, const char *summary) {
    json_t *found = summary ? json_loads(summary, 0, NULL) : NULL;
    sql_script(&s->db, "BEGIN IMMEDIATE");
    for (int seat = 0; seat < r->seats; seat++)
        if (game_is_reviewed_for(r, seat))
            keep_seat(s, r, seat, json_array_get(json_object_get(found, "seats"), (size_t)seat));
    sql_run(&s->db, "DELETE FROM backlog WHERE id = ?", "t", id);
    sql_reset_all(&s->db);
    sql_script(&s->db, "COMMIT");
    json_decref(found);
}

static void put_off(store *s, const char *id) {
    sql_run(&s->db, "UPDATE backlog SET due = ? WHERE id = ?", "it", s->date + PUT_OFF_MS, id);
}

int backlog_review(store *s, const char *id, parlor_error *error) {
    parlor_record r = {0};
    if (s->ledger->games(s->ledger, &(parlor_search){.id = id}, take_record, &r, error) < 0)
        return PARLOR_EFAIL;
    char *summary = NULL;
    int status = backlog_is_reviewed(s, id)
                     ? 0
                     : s->coaching->review(s->coaching, &r, s->date, s->cancelled, &summary, error);
    if (status == PARLOR_EILLEGAL)
        put_off(s, id);
    else if (status == 0 || status == PARLOR_EINVAL)
        keep(s, id, &r, summary);
    free(summary);
    free((char *)r.log);
    return status == PARLOR_ECANCELED || status == PARLOR_EFAIL ? status : 0;
}

int backlog_review_next(store *s, parlor_error *error) {
    sql_row *row = sql_run(
        &s->db, "SELECT id FROM backlog WHERE due <= ? ORDER BY time DESC LIMIT 1", "i", s->date);
    if (!row)
        return 0;
    char id[PARLOR_ID];
    PRINT(id, "%s", sql_text(row, 0));
    sql_reset(row);
    if (s->server) /* so that the other hosts take other games */
        put_off(s, id);
    int status = backlog_review(s, id, error);
    return status < 0 ? status : 1;
}
