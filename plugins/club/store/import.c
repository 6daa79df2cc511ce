#include "store/import.h"

#include "kit/sql/copying.h"
#include "store/people/names.h"
#include "store/schema.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct transfer {
    store *site;
    connection from;
    int64_t accounts, fresh;
    char clash[PARLOR_NAME]; /* a name that is another account's there */
} transfer;

static void copy(transfer *x, const char *table, const char *rows, const char *key) {
    char sql[160];
    PRINT(sql, "SELECT * FROM %s %s", table, rows);
    sql_copy(&x->from, sql, key, &x->site->db, table);
}

static bool is_known(store *s, const char *id) {
    return sql_run(&s->db,
                   "SELECT 1 FROM accounts WHERE id = ?1 UNION ALL SELECT 1 FROM exclusions"
                   " WHERE id = ?1",
                   "t", id) != NULL;
}

static void copy_account(transfer *x, const char *id, const char *name) {
    holder other;
    if (names_find(x->site, name, &other) &&
        !sql_run(&x->from, "SELECT 1 FROM accounts WHERE id = ?", "t", other.id))
        PRINT(x->clash, "%s", name);
    copy(x, "accounts", "WHERE id = ?", id);
    copy(x, "keys", "WHERE account = ?", id);
    copy(x, "unheard", "WHERE account = ?", id);
    names_add(x->site, id, name);
    sql_copy(&x->from, "SELECT id, 0, 0 FROM exclusions WHERE id = ? AND lifted = 0", id,
             &x->site->db, "exclusions");
    x->fresh++;
}

/* A race that was running goes on as an orphan, which the games' tables are too. */
static void copy_the_rest(transfer *x) {
    connection *to = &x->site->db;
    copy(x, "ratings", "", NULL);
    copy(x, "rating_steps", "", NULL);
    copy(x, "downtimes", "", NULL);
    copy(x, "invitations", "", NULL);
    sql_copy(&x->from, "SELECT code, code, race FROM races WHERE standings IS NULL", NULL, to,
             "places (code, bunch, facts)");
    sql_copy(&x->from, "SELECT * FROM facts WHERE name = 'alive'", NULL, to, "facts");
}

/* Ratings are copied only the first time. Later the site has its own, and rates whatever games are
 * new to it, as it takes them from the ledger. */
static void copy_all(transfer *x) {
    connection *to = &x->site->db;
    sql_script(to, "BEGIN IMMEDIATE");
    for (sql_row *row = sql_run(&x->from, "SELECT id, name FROM accounts ORDER BY since", "");
         row && !*x->clash; row = sql_next(&x->from, row), x->accounts++)
        if (!is_known(x->site, sql_text(row, 0)))
            copy_account(x, sql_text(row, 0), sql_text(row, 1));
    if (x->fresh == x->accounts)
        copy_the_rest(x);
    copy(x, "days", "", NULL);
    copy(x, "races", "WHERE standings IS NOT NULL", NULL);
    sql_copy(
        &x->from,
        "SELECT id, 0, 0 FROM exclusions WHERE lifted = 0 AND id NOT IN (SELECT id FROM accounts)",
        NULL, to, "exclusions");
    sql_script(to, x->from.status == SQLITE_OK && !*x->clash ? "COMMIT" : "ROLLBACK");
}

static int report(const transfer *x, parlor_error *said) {
    if (x->from.status != SQLITE_OK || x->site->db.status != SQLITE_OK)
        return store_explain(x->site, x->from.status != SQLITE_OK ? &x->from : &x->site->db, said);
    if (*x->clash)
        return FAIL(said,
                    "the site has another account with the name %s, so no account or game has "
                    "been imported; have one of the two deleted, and import again",
                    x->clash);
    set_error(said, "Accounts: %" PRId64 " imported, %" PRId64 " there already.", x->fresh,
              x->accounts - x->fresh);
    return 0;
}

int store_import(store *s, parlor_error *said) {
    char *path = str_format("%s/club.db", s->folder);
    transfer x = {.site = s};
    sql_connect(&s->db, s->server, "club");
    schema_bring_up_to_date(s);
    if (sql_open_to_copy(&x.from, path) && schema_check(&x.from) > 0)
        copy_all(&x);
    int status = report(&x, said);
    sql_close(&x.from);
    store_close(s);
    free(path);
    return status;
}
