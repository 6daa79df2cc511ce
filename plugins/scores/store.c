#include "store.h"

#include "memo.h"

#include <errno.h>
#include <unistd.h>

static const char RAISE[] = "INSERT INTO best VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE"
                            " SET score = excluded.score WHERE excluded.score > score";
static const char READ[] = "SELECT score FROM best WHERE game = ?1 AND options = ?2 AND name = ?3";
static const char COUNT[] =
    "INSERT INTO tally VALUES (?1, ?2, ?3, ?4 = 0, ?4 = 1, ?4 = 2) ON CONFLICT DO UPDATE SET"
    " wins = wins + excluded.wins, draws = draws + excluded.draws,"
    " losses = losses + excluded.losses";
static const char LIST_ALL[] =
    "SELECT game, name, options, best, wins, draws, losses FROM ("
    " SELECT *, row_number() OVER (PARTITION BY game, options"
    "  ORDER BY best DESC, wins DESC, draws DESC, losses, name) AS place FROM ("
    "  SELECT game, name, options, score AS best, NULL AS wins, NULL AS draws, NULL AS losses"
    "  FROM best UNION ALL SELECT game, name, options, NULL, wins, draws, losses FROM tally))"
    " WHERE ?1 IN ('', game) AND (?4 = 0 OR place <= ?4) ORDER BY game, options, place";

enum { RAISING, READING, COUNTING, LISTING, STATEMENTS };

typedef struct transaction {
    sqlite3 *handle;
    sqlite3_stmt *statements[STATEMENTS];
    int status; /* the first failure, after which nothing more is done */
} transaction;

/* Returns the statement at its first row, or NULL if there is none. */
static sqlite3_stmt *execute(transaction *t, int which, const score_key *key, int64_t number) {
    static const char *const sql[] = {RAISE, READ, COUNT, LIST_ALL};
    sqlite3_stmt **statement = &t->statements[which];
    if (t->status == SQLITE_OK && !*statement)
        t->status = sqlite3_prepare_v2(t->handle, sql[which], -1, statement, NULL);
    if (t->status != SQLITE_OK)
        return NULL;
    sqlite3_reset(*statement);
    sqlite3_bind_text(*statement, 1, key->game, -1, SQLITE_STATIC);
    sqlite3_bind_text(*statement, 2, key->options, -1, SQLITE_STATIC);
    sqlite3_bind_text(*statement, 3, key->name, -1, SQLITE_STATIC);
    if (which != READING)
        sqlite3_bind_int64(*statement, 4, number);
    int status = sqlite3_step(*statement);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        t->status = status;
    return status == SQLITE_ROW ? *statement : NULL;
}

static const char *text_column(sqlite3_stmt *row, int column) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text ? text : "";
}

static json_t *row_as_json(sqlite3_stmt *row) {
    json_t *options = json_loads(text_column(row, 2), 0, NULL);
    json_t *entry = json_pack("{so so so}", "game", json_safe_string(text_column(row, 0)), "name",
                              json_safe_string(text_column(row, 1)), "options",
                              options ? options : json_object());
    for (int column = 3; column < sqlite3_column_count(row); column++)
        if (sqlite3_column_type(row, column) != SQLITE_NULL)
            json_put(entry, sqlite3_column_name(row, column),
                     json_integer(sqlite3_column_int64(row, column)));
    return entry;
}

static void run_task(transaction *t, task *job) {
    sqlite3_stmt *row;
    if (job->kind == RAISE_BEST) {
        if (job->score > 0)
            execute(t, RAISING, &job->key, job->score);
        if ((row = execute(t, READING, &job->key, 0)))
            job->score = sqlite3_column_int64(row, 0);
    } else if (job->kind == LIST) {
        for (row = execute(t, LISTING, &job->key, job->most_rows); row;
             row = sqlite3_step(row) == SQLITE_ROW ? row : NULL)
            json_array_append_new(job->rows, row_as_json(row));
    } else {
        execute(t, COUNTING, &job->key, job->kind - COUNT_WIN);
    }
}

static bool writes(const batch *b) {
    for (size_t i = 0; i < b->count; i++)
        if (b->tasks[i].kind != LIST && (b->tasks[i].kind != RAISE_BEST || b->tasks[i].score > 0))
            return true;
    return false;
}

static int transact(database *db, batch *b, const file_list *memos, parlor_error *error) {
    bool writing = memos->count || writes(b);
    if (!db->handle && db->path && !writing && access(db->path, F_OK) < 0 && errno == ENOENT)
        return 0;
    if (database_open(db, error) < 0)
        return PARLOR_EFAIL;
    /* A plain BEGIN would fail at once, without waiting, when another process has written. */
    transaction t = {.handle = db->handle};
    t.status = sqlite3_exec(t.handle, writing ? "BEGIN IMMEDIATE" : "BEGIN", NULL, NULL, NULL);
    for (size_t i = 0; i < memos->count; i++) {
        task job = {.kind = RAISE_BEST};
        if (memo_read(memos->items[i].path, &job.key, &job.score))
            run_task(&t, &job);
    }
    for (size_t i = 0; i < b->count; i++)
        run_task(&t, &b->tasks[i]);
    for (size_t i = 0; i < STATEMENTS; i++)
        sqlite3_finalize(t.statements[i]);
    if (t.status == SQLITE_OK)
        t.status = sqlite3_exec(t.handle, "COMMIT", NULL, NULL, NULL);
    return t.status == SQLITE_OK ? 0 : database_fail(db, t.status, error);
}

int store_run(database *db, batch *b, parlor_error *error) {
    file_list memos = memos_in(db->folder);
    int status = transact(db, b, &memos, error);
    for (size_t i = 0; status == 0 && i < memos.count; i++)
        unlink(memos.items[i].path);
    file_list_free(&memos);
    return status;
}
