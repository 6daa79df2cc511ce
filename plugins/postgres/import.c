#include "import.h"

#include "kit/base/record_fields.h"
#include "kit/disk/logs.h"
#include "store/ledger.h"

#include <errno.h>
#include <fcntl.h>
#include <parlor/service.h>
#include <string.h>
#include <unistd.h>

typedef struct transfer {
    db_link *link;
    const char *folder;
    size_t games, fresh, without_log;
    char first[PARLOR_ID]; /* the oldest game's id, by which the folder is known again */
    int64_t first_began;
    int status;
    parlor_error *error;
} transfer;

/* `seen` has the shares of the folder's games, and `given` has its scores. */
static const char BEGIN[] =
    "BEGIN; SELECT pg_advisory_xact_lock(hashtext('parlor import'));"
    "CREATE TEMPORARY TABLE seen (LIKE shares) ON COMMIT DROP;"
    "CREATE TEMPORARY TABLE given (LIKE shares INCLUDING ALL) ON COMMIT DROP";

/* An imported log is one piece, so one with more has been played on. */
static const char IS_WANTED[] =
    "WITH noted AS (INSERT INTO seen SELECT s.* FROM jsonb_populate_record(NULL::games, $1) g,"
    "  shares_of(g) s WHERE $1 -> 'voided' = '0')"
    " SELECT NOT EXISTS (SELECT FROM games WHERE id = $2 AND seq >= $3)"
    "  AND NOT EXISTS (SELECT FROM lines WHERE game = $2 AND number > 0)"
    "  AND NOT EXISTS (SELECT FROM places WHERE game = $2 AND host IS NOT NULL)"
    "  AND NOT EXISTS (SELECT FROM holds WHERE game = $2)";

/* A game that was at a table becomes an orphan, so that a host takes it up. */
static const char PUT[] =
    "WITH g AS (SELECT * FROM jsonb_populate_record(NULL::games, $1)),"
    " logged AS (INSERT INTO lines SELECT id, 0, $2 FROM g WHERE $2 != ''"
    "  ON CONFLICT (game, number) DO UPDATE SET lines = excluded.lines),"
    " voided AS (INSERT INTO excluded SELECT id FROM g WHERE $1 -> 'voided' = '1'"
    "  ON CONFLICT DO NOTHING),"
    " placed AS (INSERT INTO places (code, is_table, bunch, game, token_0, token_1, facts, left_at)"
    "  SELECT table_name, true, coalesce(nullif(race, ''), table_name), id, nullif(token_0, ''),"
    "   nullif(token_1, ''), '{}', 0 FROM g"
    "  WHERE continuable = 1 AND asleep = 0 AND $2 != '' AND (seats > 1 AND days = 0 OR race != '')"
    "  ON CONFLICT DO NOTHING)"
    " SELECT put_games(jsonb_build_array($1))";

static const char LOCK_THE_LEDGER[] = "SELECT pg_advisory_xact_lock(hashtext('parlor ledger'))";

/* What a score has beyond its games is from 1.0, or from games that were played at that machine. */
static const char KEEP_THE_REST[] =
    "SELECT replace_shares(array_agg(id), array_agg(rest) FILTER ("
    "  WHERE (rest).best + (rest).wins + (rest).draws + (rest).losses > 0)) FROM ("
    " SELECT g.id, ROW(g.id, -1, game, options, name, account,"
    "   CASE WHEN g.best > coalesce(s.best, 0) THEN g.best ELSE 0 END,"
    "   greatest(g.wins - coalesce(s.wins, 0), 0), greatest(g.draws - coalesce(s.draws, 0), 0),"
    "   greatest(g.losses - coalesce(s.losses, 0), 0))::shares AS rest"
    " FROM given g LEFT JOIN (SELECT game, options, name, account, max(best) AS best,"
    "   sum(wins) AS wins, sum(draws) AS draws, sum(losses) AS losses FROM seen GROUP BY 1, 2, 3, 4"
    "  ) s USING (game, options, name, account)) each_holder";

/* A torn last line is left out. A log that has been deleted is empty. */
static int read_log(const transfer *x, const char *name, buffer *text) {
    char *path = log_path_of(x->folder, name), bytes[65536];
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    lines reader = {.limit = PARLOR_MAX_LINE};
    ssize_t count = fd < 0 ? -1 : 1;
    while (count > 0 && (count = read(fd, bytes, sizeof bytes)) >= 0) {
        lines_add(&reader, bytes, (size_t)count);
        reader.ended = count == 0;
        for (line next; lines_next(&reader, &next);) {
            json_t *whole = next.unfinished ? json_parse(next.text, next.length, 0, NULL) : NULL;
            if (!next.unfinished || whole)
                buffer_print(text, "%.*s\n", (int)next.length, next.text);
            json_decref(whole);
        }
    }
    int status = count < 0 && errno != ENOENT ? FAIL(x->error, "%s: %s", path, strerror(errno)) : 0;
    if (fd >= 0)
        close(fd);
    lines_free(&reader);
    free(path);
    return status;
}

static buffer as_json(const parlor_record *r) {
    buffer text = {0};
    record_fields_add(&text, r);
    return text;
}

static int put_game(transfer *x, const parlor_record *r) {
    buffer log = {0};
    int status = r->log ? read_log(x, r->log, &log) : 0;
    parlor_record moved = *r;
    moved.log = log.length ? r->id : NULL;
    moved.shares_log = false;
    if (status == 0)
        status =
            link_do(x->link, query_of(PUT, "jt", as_json(&moved), buffer_text(&log)), x->error);
    x->fresh++;
    x->without_log += !log.length;
    buffer_free(&log);
    return status;
}

static bool take_game(void *user, const parlor_record *r) {
    transfer *x = user;
    if (!x->games++ || r->started < x->first_began) {
        PRINT(x->first, "%s", r->id);
        x->first_began = r->started;
    }
    PGresult *rows =
        link_ask(x->link, query_of(IS_WANTED, "jti", as_json(r), r->id, (int64_t)r->seq), x->error);
    x->status = !rows ? PARLOR_EFAIL : cell_flag(rows, 0, 0) ? put_game(x, r) : 0;
    PQclear(rows);
    return x->status == 0;
}

static bool take_score(void *user, const parlor_score *s) {
    static const char sql[] =
        "INSERT INTO given VALUES (md5(concat_ws(E'\\n', $1, $2, $3, $4, $5)), -1, $2, $3, $4, $5,"
        " $6, $7, $8, $9) ON CONFLICT DO NOTHING";
    transfer *x = user;
    x->status = link_do(x->link,
                        query_of(sql, "tttttiiii", x->first, s->game, s->options, s->name,
                                 s->account, s->best, s->wins, s->draws, s->losses),
                        x->error);
    return x->status == 0;
}

/* Games are taken in the order of their changes, which is that in which they were rated. */
static int copy(transfer *x, parlor_ledger *from) {
    parlor_search games = {.flags = PARLOR_FIND_CHANGED, .patience = PARLOR_IN_FULL};
    parlor_error trouble = {"the score file has been replaced meanwhile"};
    if (link_script(x->link, BEGIN, x->error) < 0)
        return PARLOR_EFAIL;
    if (from->games(from, &games, take_game, x, &trouble) != 0 ||
        (x->status == 0 &&
         from->scores(from, &(parlor_search){.patience = PARLOR_IN_FULL}, take_score, x, &trouble)))
        return FAIL(x->error, "%s", trouble.message);
    if (x->status < 0 || link_script(x->link, LOCK_THE_LEDGER, x->error) < 0 ||
        link_script(x->link, KEEP_THE_REST, x->error) < 0 ||
        link_script(x->link, "COMMIT", x->error) < 0)
        return PARLOR_EFAIL;
    return ledger_settle(x->link, x->error);
}

int import_games(server *s, parlor_ledger *from, const char *folder, parlor_error *said) {
    transfer x = {.link = link_open(s, said), .folder = folder, .error = said};
    int status = x.link ? copy(&x, from) : PARLOR_EFAIL;
    link_close(x.link);
    if (status < 0)
        return FAIL(said, "cannot import the games: %s", said->message);
    set_error(said, "Games: %zu imported, %zu there already.", x.fresh, x.games - x.fresh);
    if (x.without_log)
        set_error(said, "%s The logs of %zu are no longer kept.", said->message, x.without_log);
    return 0;
}
