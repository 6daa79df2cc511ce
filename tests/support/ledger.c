#include "support/ledger.h"

#include <inttypes.h>

json_t *history_rows(void) {
    outcome run = RUN("", "history", "--json");
    assert_clean(run);
    return parse_json(run.out);
}

const char *history_column(const char *path) {
    json_t *rows = history_rows();
    buffer out = {0};
    for (size_t i = 0; i < json_array_size(rows); i++)
        buffer_join(&out, " ", field(json_array_get(rows, i), path));
    return own_text(&out);
}

const char *tally_of(const char *name) {
    outcome run = RUN("", "scores", "--json");
    assert_clean(run);
    json_t *rows = parse_json(run.out);
    int64_t wins = 0, draws = 0, losses = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (!str_equal(field(row, "name"), name))
            continue;
        wins += json_number_at(row, "wins");
        draws += json_number_at(row, "draws");
        losses += json_number_at(row, "losses");
    }
    return textf("%" PRId64 "-%" PRId64 "-%" PRId64, wins, draws, losses);
}

sqlite3 *data_file_run(const char *name, const char *sql) {
    sqlite3 *db;
    ck_assert_int_eq(sqlite3_open(textf(DATA_FOLDER "/%s", name), &db), SQLITE_OK);
    sqlite3_busy_timeout(db, PATIENCE_MILLISECONDS);
    ck_assert_int_eq(sqlite3_exec(db, sql, NULL, NULL, NULL), SQLITE_OK);
    return db;
}

sqlite3 *score_file_run(const char *sql) {
    return data_file_run("scores.db", sql);
}

int64_t data_file_number(const char *name, const char *sql) {
    sqlite3 *db = data_file_run(name, "");
    sqlite3_stmt *query;
    ck_assert_int_eq(sqlite3_prepare_v2(db, sql, -1, &query, NULL), SQLITE_OK);
    ck_assert_int_eq(sqlite3_step(query), SQLITE_ROW);
    int64_t number = sqlite3_column_int64(query, 0);
    sqlite3_finalize(query);
    sqlite3_close(db);
    return number;
}

void restore_release_data(const char *version) {
    assert_clean(SHELL(textf("mkdir -p data config/parlor && cp -r " PARLOR_SOURCE
                             "/tests/releases/%s/data " DATA_FOLDER
                             " && chmod -R u+w data && gunzip " DATA_FOLDER
                             "/weights/*.gz && mv " DATA_FOLDER "/config.ini " CONFIG_FILE,
                             version)));
}
