#include "store/ledger.h"

#include "kit/base/record_fields.h"

static const struct {
    uint32_t flag;
    const char *sql;
} conditions[] = {
    {PARLOR_FIND_LOCAL, " AND hosted = 0"},  {PARLOR_FIND_HOSTED, " AND hosted = 1"},
    {PARLOR_FIND_BEGUN, " AND begun = 1"},   {PARLOR_FIND_CONTINUABLE, " AND continuable = 1"},
    {PARLOR_FIND_AWAKE, " AND asleep = 0"},  {PARLOR_FIND_LOGGED, " AND log IS NOT NULL"},
    {PARLOR_FIND_DAILY, " AND daily = 1"},   {PARLOR_FIND_ENDED, " AND result != ''"},
    {PARLOR_FIND_CHANGED, " AND mark > $8"},
};

#define EITHER_SEAT(column, value)                                                                 \
    " AND (" column "_0 != '' AND " column "_0 = " value " OR " column "_1 != '' AND " column      \
    "_1 = " value ")"

static void put(parlor_ledger *self, const parlor_record *record) {
    records_put(((ledger *)self)->records, record);
}

static void secure(parlor_ledger *self, parlor_secured *done, void *user) {
    writer_await(((ledger *)self)->records->writer, (awaiter){done, user, false});
}

int ledger_settle(db_link *link, parlor_error *error) {
    for (bool has_more = true; has_more;) {
        PGresult *rows = link_ask(link, query_of("SELECT settle()", ""), error);
        if (!rows)
            return PARLOR_EFAIL;
        has_more = cell_flag(rows, 0, 0);
        PQclear(rows);
    }
    return 0;
}

static PGresult *ask(ledger *l, bool settles, query q, parlor_error *error) {
    records_flush(l->records);
    db_link *link = link_borrow(l->server, error);
    PGresult *rows = NULL;
    if (link && (!settles || ledger_settle(link, error) == 0))
        rows = link_ask(link, q, error);
    else
        query_free(&q);
    link_return(link);
    return rows;
}

static void read_record(const PGresult *rows, int row, parlor_record *r) {
    *r = (parlor_record){.log = PQgetisnull(rows, row, 0) ? NULL : PQgetvalue(rows, row, 0),
                         .log_size = -1};
    int column = 1;
    for (const record_field *f = record_fields; f->name; f++, column++)
        record_set(r, f, PQgetvalue(rows, row, column), cell_number(rows, row, column));
    record_keep_in_range(r);
    r->best = r->voided ? 0 : r->best;
}

static void spell_search(const parlor_search *s, buffer *sql) {
    bool by_mark = s->flags & PARLOR_FIND_CHANGED;
    buffer_print(sql,
                 "SELECT " RECORD_COLUMNS
                 " FROM games %s JOIN revisions USING (id), LATERAL (SELECT"
                 " count(*) AS voided FROM excluded e WHERE e.id = games.id) exclusion WHERE true",
                 by_mark ? "" : "LEFT");
    buffer_print(sql, "%s%s%s%s%s%s%s", s->id ? " AND id = $1" : "",
                 s->token_hash ? EITHER_SEAT("token", "$2") : "", s->game ? " AND game = $3" : "",
                 s->account ? EITHER_SEAT("account", "$5") : "",
                 s->account && !(s->flags & PARLOR_FIND_ENDED) ? " AND continuable = 1" : "",
                 s->account && s->table ? " AND upper(table_name) = upper($6)" : "",
                 s->race ? " AND race != '' AND race = $7" : "");
    for (size_t i = 0; i < COUNT_OF(conditions); i++)
        if (s->flags & conditions[i].flag)
            buffer_add(sql, conditions[i].sql);
    /* Few games have any one of these, and the planner must not look for them in order. */
    bool is_narrow = s->id || s->token_hash || s->account || s->race;
    buffer_print(sql, " ORDER BY %s LIMIT nullif($4, 0)",
                 by_mark                              ? "mark"
                 : s->flags & PARLOR_FIND_LAST_PLAYED ? "updated DESC, id"
                 : is_narrow                          ? "started + 0 DESC, id"
                                                      : "started DESC, id");
}

/* The tables at which an account waits for a game's first move are known only as places. */
static int find_unkept(ledger *l, const char *account, parlor_record_taker *take, void *user,
                       parlor_error *error) {
    static const char sql[] =
        "SELECT unkept FROM places WHERE (account_0 = $1 OR account_1 = $1)"
        " AND NOT EXISTS (SELECT FROM games WHERE id = places.game AND continuable = 1)";
    PGresult *rows = server_ask(l->server, query_of(sql, "t", account), error);
    for (int i = 0, goes_on = true; goes_on && i < PQntuples(rows); i++) {
        json_t *fields = json_loads(PQgetvalue(rows, i, 0), 0, NULL);
        parlor_record r;
        record_fields_from_json(fields, &r);
        goes_on = take(user, &r);
        json_decref(fields);
    }
    PQclear(rows);
    return rows ? 0 : PARLOR_EFAIL;
}

static int find_games(parlor_ledger *self, const parlor_search *s, parlor_record_taker *take,
                      void *user, parlor_error *error) {
    ledger *l = (ledger *)self;
    buffer sql = {0};
    spell_search(s, &sql);
    PGresult *rows = ask(l, s->flags & PARLOR_FIND_CHANGED,
                         query_of(buffer_text(&sql), "tttittti", s->id, s->token_hash, s->game,
                                  (int64_t)s->most, s->account, s->table, s->race, s->after),
                         error);
    buffer_free(&sql);
    bool goes_on = true;
    for (int i = 0; goes_on && i < PQntuples(rows); i++) {
        parlor_record r;
        read_record(rows, i, &r);
        goes_on = take(user, &r);
    }
    PQclear(rows);
    if (!rows)
        return PARLOR_EFAIL;
    return goes_on && (s->flags & PARLOR_FIND_UNBEGUN)
               ? find_unkept(l, s->account, take, user, error)
               : 0;
}

/* A contest is a game with one set of options. They are found by stepping through the index. */
#define ALL_CONTESTS                                                                               \
    "WITH RECURSIVE contests AS ((SELECT game, options FROM scores WHERE game >= coalesce($1, '')" \
    "  ORDER BY game, options LIMIT 1) UNION ALL SELECT later.* FROM contests c, LATERAL ("        \
    "  SELECT game, options FROM scores WHERE (game, options) > (c.game, c.options)"               \
    "  ORDER BY game, options LIMIT 1) later WHERE later.game = coalesce($1, later.game))"
#define ONE_CONTEST "WITH contests AS (SELECT $1 AS game, $2 AS options)"

static int find_scores(parlor_ledger *self, const parlor_search *s, parlor_score_taker *take,
                       void *user, parlor_error *error) {
    buffer sql = {0};
    buffer_print(&sql,
                 "%s SELECT s.* FROM contests c, LATERAL (SELECT * FROM scores"
                 " WHERE game = c.game AND options = c.options AND best + wins + draws + losses > 0"
                 " AND NOT EXISTS (SELECT FROM excluded e WHERE e.id = account)%s"
                 " ORDER BY best DESC, wins DESC, draws DESC, losses, name LIMIT nullif($4, 0)) s"
                 " WHERE c.game = coalesce($1, c.game) ORDER BY s.game, s.options, best DESC,"
                 " wins DESC, draws DESC, losses, name",
                 s->game && s->options ? ONE_CONTEST : ALL_CONTESTS,
                 s->name ? " AND name = $3 AND account = coalesce($5, account)" : "");
    PGresult *rows = ask((ledger *)self, true,
                         query_of(buffer_text(&sql), "tttit", s->game, s->options, s->name,
                                  (int64_t)s->most, s->account),
                         error);
    buffer_free(&sql);
    for (int i = 0, goes_on = true; goes_on && i < PQntuples(rows); i++)
        goes_on = take(user, &(parlor_score){.game = PQgetvalue(rows, i, 0),
                                             .options = PQgetvalue(rows, i, 1),
                                             .name = PQgetvalue(rows, i, 2),
                                             .account = PQgetvalue(rows, i, 3),
                                             .best = cell_number(rows, i, 4),
                                             .id = PQgetvalue(rows, i, 5),
                                             .is_tally = !cell_number(rows, i, 4),
                                             .wins = cell_number(rows, i, 6),
                                             .draws = cell_number(rows, i, 7),
                                             .losses = cell_number(rows, i, 8)});
    PQclear(rows);
    return rows ? 0 : PARLOR_EFAIL;
}

static int exclude(parlor_ledger *self, const char *id, bool allowed, parlor_error *error) {
    PGresult *rows =
        ask((ledger *)self, false, query_of("SELECT exclude($1, $2)", "tb", id, allowed), error);
    PQclear(rows);
    return rows ? 0 : PARLOR_EFAIL;
}

void ledger_open(ledger *l) {
    l->offered = (parlor_ledger){put, secure, find_games, find_scores, exclude};
}
