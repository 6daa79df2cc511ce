#include "store/games/plays.h"

#include "kit/base/days.h"
#include "store/exclusions.h"
#include "store/games/ratings.h"
#include "store/people/names.h"
#include "store/uptime.h"

#include <stdlib.h>

enum { BATCH = 200, WAKE_EARLY_MS = 10000, WAKE_AGAIN_MS = 60000, MOST_WOKEN = 100 };

int64_t plays_deadline(store *s, const parlor_record *r) {
    if (!r->continuable || !(r->terms.daily || r->terms.days))
        return 0;
    return r->terms.daily
               ? day_ends(r->terms.daily)
               : r->moved_at + (int64_t)r->terms.days * DAY_MS + downtime_since(s, r->moved_at);
}

static void put_seat(store *s, const parlor_record *r, int seat) {
    int64_t deadline = seat ? 0 : plays_deadline(s, r);
    int day = day_of(r->started);
    bool has_opponent = r->seats > 1 && *r->accounts[1 - seat];
    sql_run(&s->db,
            "INSERT INTO plays VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13,"
            " ?14, ?15, ?16, ?17) ON CONFLICT (id, seat) DO UPDATE"
            " SET name = ?4, ended = ?11, best = ?12, milestone = ?13, outcome = ?14, due = ?17",
            "titttttiiiiiiitii", r->id, (int64_t)seat, r->accounts[seat], r->players[seat], r->game,
            r->options, r->table, (int64_t)r->terms.unlisted, (int64_t)day,
            (int64_t)day_monday(day), *r->result && (r->begun || r->terms.daily) ? r->updated : 0,
            r->best, r->milestone, (int64_t)(has_opponent ? r->outcomes[seat] : 0),
            has_opponent ? r->accounts[1 - seat] : "", (int64_t)(r->practice ? 0 : r->terms.daily),
            deadline ? deadline - downtime_before(s, deadline) : 0);
}

/* A deleted account's unfinished game keeps its row, so that it is woken in time and ends. */
static void forget_seat(store *s, const parlor_record *r, int seat) {
    sql_run(&s->db, "DELETE FROM plays WHERE id = ? AND seat = ?", "ti", r->id, (int64_t)seat);
}

/* A ledger that has been rebuilt gives every game again, and has forgotten what is excluded. */
static void take(store *s, const parlor_record *r) {
    int accounts = 0;
    for (int seat = 0; seat < r->seats; seat++) {
        holder known;
        bool exists = *r->accounts[seat] && names_of_account(s, r->accounts[seat], &known);
        if (*r->accounts[seat] && exclusions_have(s, r->accounts[seat]))
            exclusions_set(s, r->accounts[seat], true);
        if (exists || (!*r->accounts[seat] && r->best > 0))
            put_seat(s, r, seat);
        else if (*r->accounts[seat] && !r->continuable)
            forget_seat(s, r, seat);
        accounts += exists;
    }
    bool is_void = exclusions_have(s, r->id);
    if (is_void && !r->voided)
        exclusions_set(s, r->id, true);
    if (is_void)
        plays_void(s, r->id);
    else if (accounts == 2 && r->terms.rated && r->outcomes[0])
        ratings_count(s, r);
}

typedef struct batch {
    parlor_record records[BATCH];
    size_t count;
} batch;

static bool gather(void *user, const parlor_record *r) {
    batch *b = user;
    b->records[b->count] = *r;
    b->records[b->count].log = NULL;
    return ++b->count < BATCH;
}

/* A game's mark only rises, so the ledger must have one that is at least the last that was taken.
 * If not, it was made again after the date was set back, and is read from its beginning. */
void plays_take_some(store *s, task *t) {
    batch *b = mem_resize(NULL, 1, sizeof *b);
    b->count = 0;
    int64_t mark = fact_get(s, "mark");
    parlor_search search = {.flags = PARLOR_FIND_CHANGED,
                            .after = MAX(mark - 1, 0),
                            .most = BATCH,
                            .patience = PARLOR_SOON};
    parlor_error unused; /* the ledger tells its own trouble */
    s->is_unsure = s->ledger->games(s->ledger, &search, gather, b, &unused) != 0;
    bool begins_again = mark && !b->count && !s->is_unsure;
    s->is_behind = begins_again || b->count == BATCH;
    if (begins_again)
        fact_set(s, "mark", 0);
    else if (b->count && b->records[b->count - 1].mark > mark)
        fact_set(s, "mark", b->records[b->count - 1].mark);
    for (size_t i = 0; i < b->count; i++)
        if (b->records[i].mark > mark)
            take(s, &b->records[i]);
    free(b);
}

json_t *plays_due(store *s, int64_t date) {
    int64_t now = date - downtime_before(s, date);
    json_t *ids = json_array();
    for (sql_row *row =
             sql_run(&s->db, "SELECT id FROM plays WHERE due > 0 AND due <= ? ORDER BY due LIMIT ?",
                     "ii", now + WAKE_EARLY_MS, (int64_t)MOST_WOKEN);
         row; row = sql_next(&s->db, row))
        json_array_append_new(ids, json_safe_string(sql_text(row, 0)));
    for (size_t i = 0; i < json_array_size(ids); i++)
        sql_run(&s->db, "UPDATE plays SET due = ? WHERE id = ? AND seat = 0", "it",
                now + WAKE_AGAIN_MS, json_string_value(json_array_get(ids, i)));
    return ids;
}

void plays_void(store *s, const char *id) {
    sql_run(&s->db, "UPDATE plays SET best = -1, outcome = 0 WHERE id = ?", "t", id);
    ratings_take_back(s, id);
}
