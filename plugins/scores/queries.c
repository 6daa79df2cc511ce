#include "queries.h"

#include "fields.h"

#include <stdlib.h>

static const struct {
    uint32_t flag;
    const char *sql;
} conditions[] = {
    {PARLOR_FIND_LOCAL, " AND NOT hosted"},   {PARLOR_FIND_HOSTED, " AND hosted"},
    {PARLOR_FIND_BEGUN, " AND begun"},        {PARLOR_FIND_CONTINUABLE, " AND continuable"},
    {PARLOR_FIND_AWAKE, " AND NOT asleep"},   {PARLOR_FIND_LOGGED, " AND +log IS NOT NULL"},
    {PARLOR_FIND_DAILY, " AND daily"},        {PARLOR_FIND_CHANGED, " AND hosted AND mark > ?8"},
    {PARLOR_FIND_ENDED, " AND result != ''"},
};

static const char WITH_TOKEN[] =
    " AND rowid IN (SELECT rowid FROM games INDEXED BY by_token_0"
    "  WHERE token_0 != '' AND token_0 = ?2 UNION ALL SELECT rowid FROM games"
    "  INDEXED BY by_token_1 WHERE token_1 != '' AND token_1 = ?2)";

static const char WITH_ACCOUNT[] =
    " AND rowid IN (SELECT rowid FROM games INDEXED BY by_account_0"
    "  WHERE continuable AND account_0 != '' AND account_0 = ?5 UNION ALL SELECT rowid FROM games"
    "  INDEXED BY by_account_1 WHERE continuable AND account_1 != '' AND account_1 = ?5)"
    " AND (?6 IS NULL OR table_name = ?6 COLLATE NOCASE)";

static const char ENDED_WITH_ACCOUNT[] =
    " AND rowid IN (SELECT rowid FROM games WHERE result != '' AND account_0 != ''"
    "  AND account_0 = ?5 UNION ALL SELECT rowid FROM games WHERE result != '' AND account_1 != ''"
    "  AND account_1 = ?5)";

static bool has_flags(const parlor_search *search, uint32_t flags) {
    return (search->flags & flags) == flags;
}

/* Without statistics, SQLite would not know which of the partial indexes is the small one. */
static const char *index_for(const parlor_search *s) {
    if (s->id || s->token_hash || s->account)
        return s->id ? "INDEXED BY by_id" : "NOT INDEXED";
    if (s->race)
        return "INDEXED BY by_race";
    if (has_flags(s, PARLOR_FIND_CHANGED))
        return "INDEXED BY by_mark";
    if (has_flags(s, PARLOR_FIND_LOCAL | PARLOR_FIND_DAILY))
        return "INDEXED BY local_dailies";
    if (has_flags(s, PARLOR_FIND_HOSTED | PARLOR_FIND_CONTINUABLE | PARLOR_FIND_AWAKE))
        return "INDEXED BY awake";
    if (has_flags(s, PARLOR_FIND_LOCAL | PARLOR_FIND_CONTINUABLE))
        return "INDEXED BY unfinished_by_play";
    if (has_flags(s, PARLOR_FIND_LOCAL | PARLOR_FIND_LAST_PLAYED))
        return "INDEXED BY local_by_play";
    return has_flags(s, PARLOR_FIND_LOCAL) ? "INDEXED BY local_by_start" : "INDEXED BY by_start";
}

static int64_t limit_of(const parlor_search *search) {
    return search->most ? (int64_t)search->most : -1;
}

void query_games(connection *c, const parlor_search *search, parlor_record_taker *take,
                 void *user) {
    buffer sql = {0};
    buffer_print(&sql, "SELECT " RECORD_COLUMNS " FROM games %s WHERE true%s%s%s%s%s",
                 index_for(search), search->id ? " AND id = ?1" : "",
                 search->token_hash ? WITH_TOKEN : "", search->game ? " AND game = ?3" : "",
                 !search->account                       ? ""
                 : has_flags(search, PARLOR_FIND_ENDED) ? ENDED_WITH_ACCOUNT
                                                        : WITH_ACCOUNT,
                 search->race ? " AND race != '' AND race = ?7" : "");
    for (size_t i = 0; i < COUNT_OF(conditions); i++)
        if (search->flags & conditions[i].flag)
            buffer_add(&sql, conditions[i].sql);
    buffer_print(&sql, " ORDER BY %s LIMIT ?4",
                 search->flags & PARLOR_FIND_CHANGED       ? "mark"
                 : search->flags & PARLOR_FIND_LAST_PLAYED ? "played DESC, rowid DESC"
                                                           : "started DESC, rowid DESC");
    parlor_record record;
    for (sql_row *row =
             sql_run(c, buffer_text(&sql), "tttittti", search->id, search->token_hash, search->game,
                     limit_of(search), search->account, search->table, search->race, search->after);
         row; row = sql_next(c, row)) {
        fields_read(row, &record);
        if (!take(user, &record))
            break;
    }
    buffer_free(&sql);
}

#define IN_CONTEST " WHERE game = ?1 AND options = ?2 AND account NOT IN exclusions"
#define BEST "SELECT name, account, score, id FROM best" IN_CONTEST
#define TALLY "SELECT name, account, wins, draws, losses FROM tally" IN_CONTEST
#define OF_ONE " AND name = ?3 AND account = coalesce(?5, account) LIMIT ?4"

/* Returns false once the taker has had enough. */
static bool list_contest(connection *c, const parlor_search *search, parlor_score score,
                         parlor_score_taker *take, void *user) {
    static const char *const sql[2][2] = {
        {BEST " ORDER BY score DESC, name LIMIT ?4", BEST OF_ONE},
        {TALLY " ORDER BY wins DESC, draws DESC, losses, name LIMIT ?4", TALLY OF_ONE}};
    for (int tallies = 0; tallies < 2; tallies++)
        for (sql_row *row = sql_run(c, sql[tallies][search->name != NULL], "tttit", score.game,
                                    score.options, search->name, limit_of(search), search->account);
             row; row = sql_next(c, row)) {
            score.name = sql_text(row, 0);
            score.account = sql_text(row, 1);
            score.id = tallies ? "" : sql_text(row, 3);
            score.is_tally = tallies;
            *(tallies ? &score.wins : &score.best) = sql_integer(row, 2);
            score.draws = tallies ? sql_integer(row, 3) : 0;
            score.losses = tallies ? sql_integer(row, 4) : 0;
            if (!take(user, &score))
                return false;
        }
    return true;
}

/* Comparing the two columns as a pair would step through every row of the contest before. */
#define LATER_CONTESTS(table)                                                                      \
    "SELECT * FROM (SELECT game, options FROM " table " WHERE game = ?1 AND options > ?2"          \
    " ORDER BY options LIMIT 1) UNION ALL SELECT * FROM (SELECT game, options FROM " table         \
    " WHERE game > ?1 ORDER BY game, options LIMIT 1)"

static const char NEXT_CONTEST[] =
    LATER_CONTESTS("best") " UNION ALL " LATER_CONTESTS("tally") " ORDER BY 1, 2 LIMIT 1";

/* A contest is a game with one set of options. */
void query_scores(connection *c, const parlor_search *search, parlor_score_taker *take,
                  void *user) {
    if (search->game && search->options) {
        list_contest(c, search, (parlor_score){.game = search->game, .options = search->options},
                     take, user);
        return;
    }
    char *game = str_copy(search->game ? search->game : "");
    char *options = str_copy("");
    for (sql_row *row; (row = sql_run(c, NEXT_CONTEST, "tt", game, options));) {
        free(game);
        free(options);
        game = str_copy(sql_text(row, 0));
        options = str_copy(sql_text(row, 1));
        if ((search->game && !str_equal(game, search->game)) ||
            !list_contest(c, search, (parlor_score){.game = game, .options = options}, take, user))
            break;
    }
    free(game);
    free(options);
}
