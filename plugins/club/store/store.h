/* All that the club keeps: in club.db, or on a site in its database. One thread uses it, and all in
 * this folder runs there.
 *
 * It is apart from the ledger because the logs cannot make it again. What it knows of games it
 * takes from the ledger, in the order of their changes, so a live result and one that is found
 * after a kill go the same way. */
#ifndef CLUB_STORE_H
#define CLUB_STORE_H

#include "kit/base/json.h"
#include "kit/sql/statements.h"

#include <parlor/storage.h>

typedef struct store {
    const char *folder;
    parlor_sql *server; /* of a site, or NULL */
    parlor_ledger *ledger;
    connection db;
    bool has_schema;  /* on the server */
    bool has_written; /* in the latest chore */
    bool is_behind;   /* the ledger has games that it has yet to take */
    bool is_unsure;   /* the ledger itself may lack some */
} store;

/* A question or a change, with its answer. */
typedef struct task {
    int64_t date;
    char account[PARLOR_ID]; /* of whoever asks, or "" */
    int64_t device;
    char *operand;
    json_t *given;

    json_t *reply; /* for whoever asks, with a `message`; or NULL */
    json_t *found; /* for the club itself; or NULL */
} task;

enum {
    CHORE_NEEDS_GAMES = 1 << 0, /* the ledger's latest are taken first */
    CHORE_MUST_LAST = 1 << 1,   /* it is on the disk before anyone is told */
};

/* The work is done again if it was rolled back. A chore without work only takes games. */
typedef struct chore {
    void (*work)(store *s, task *t);
    unsigned flags;
} chore;

/* Does all of it or none, and opens the file first if need be. Returns 0 or PARLOR_EFAIL. */
int store_do(store *s, const chore *c, task *t, parlor_error *error);
void store_close(store *s);

/* Gives the cause of a connection's failure, and returns PARLOR_EFAIL. */
int store_explain(const store *s, const connection *failed, parlor_error *error);

/* Frees what a task holds. */
void task_clear(task *t);

PRINTF_LIKE(3, 4) void task_refuse(task *t, const char *code, const char *pattern, ...);

/* Sets the reply. Releases `line`, and frees `message`. */
void task_answer(task *t, json_t *line, buffer *message);

/* A parlor_record_taker that copies the first record to `user`, less its borrowed `log`. */
static inline bool take_record(void *user, const parlor_record *r) {
    parlor_record *copy = user;
    *copy = *r;
    copy->log = NULL;
    return false;
}

/* Numbers that stand alone, such as how far the ledger has been read. A missing one is 0. */
static inline int64_t fact_get(store *s, const char *name) {
    sql_row *row = sql_run(&s->db, "SELECT value FROM facts WHERE name = ?", "t", name);
    return row ? sql_integer(row, 0) : 0;
}

static inline void fact_set(store *s, const char *name, int64_t value) {
    sql_run(&s->db, "INSERT INTO facts VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET value = ?2",
            "ti", name, value);
}

#endif
