#include "sessions.h"

#include "kit/base/text.h"

#include <stdlib.h>
#include <string.h>

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_"
#define DIGITS "0123456789"

struct parlor_session {
    db_link *link;
    const char *part;
    bool only_reads;
};

static const struct {
    const char *written, *meant;
} type_words[] = {{"INTEGER PRIMARY KEY AUTOINCREMENT", "bigserial PRIMARY KEY"},
                  {"WITHOUT ROWID", ""},
                  {"INT", "bigint"},
                  {"REAL", "double precision"},
                  {"TEXT", "text COLLATE \"C\""}};

static bool has_words(const char *at, const char *words) {
    return strncmp(at, words, strlen(words)) == 0 && !strspn(at + strlen(words), LETTERS DIGITS);
}

/* Appends what the text at `at` means, and returns how much of it that was. */
static size_t add_word(buffer *out, const char *at, bool defines) {
    for (size_t i = 0; defines && i < COUNT_OF(type_words); i++)
        if (has_words(at, type_words[i].written)) {
            buffer_add(out, type_words[i].meant);
            return strlen(type_words[i].written);
        }
    if (has_words(at, "INDEXED BY"))
        return strlen("INDEXED BY ") + strspn(at + strlen("INDEXED BY "), LETTERS DIGITS);
    size_t length = *at == '\'' ? strcspn(at + 1, "'") + 2 : strspn(at, LETTERS DIGITS);
    buffer_append(out, at, MAX(length, 1));
    return MAX(length, 1);
}

static buffer translate(const char *sql, bool defines) {
    buffer out = {0};
    for (int parameters = 0; *sql;)
        if (*sql != '?')
            sql += add_word(&out, sql, defines);
        else if (strspn(++sql, DIGITS))
            buffer_add(&out, "$");
        else
            buffer_print(&out, "$%d", ++parameters);
    return out;
}

static parlor_session *open_session(parlor_sql *self, const char *part, parlor_error *error) {
    db_link *l = link_borrow(((sessions *)self)->server, error);
    if (!l)
        return NULL;
    parlor_session *session = mem_alloc(1, sizeof *session);
    *session = (parlor_session){.link = l, .part = part};
    return session;
}

static void close_session(parlor_session *session) {
    link_return(session->link);
    free(session);
}

/* A deadlock, or a clash with a write outside any transaction. */
static int failure_of(const parlor_session *session) {
    return choice_has("40001|40P01", session->link->state) ? PARLOR_EFULL : PARLOR_EFAIL;
}

static int run(parlor_session *session, const char *statement, const parlor_value *values,
               size_t count, parlor_rows **rows, parlor_error *error) {
    if (session->only_reads && !has_words(statement, "SELECT")) {
        set_error(error, "a transaction that only reads would write");
        return PARLOR_EFULL;
    }
    buffer sql = translate(statement, false);
    query q = query_of(buffer_text(&sql), "");
    for (size_t i = 0; i < count; i++)
        query_add(&q, &values[i]);
    *rows = (parlor_rows *)link_ask(session->link, q, error);
    buffer_free(&sql);
    return *rows ? 0 : failure_of(session);
}

static int script(parlor_session *session, const char *statements, parlor_error *error) {
    buffer sql = {0};
    session->only_reads = str_equal(statements, "BEGIN");
    if (session->only_reads)
        buffer_add(&sql, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
    else if (str_equal(statements, "BEGIN IMMEDIATE"))
        buffer_print(&sql, "BEGIN; SELECT pg_advisory_xact_lock(hashtext('parlor %s'))",
                     session->part);
    else
        sql = translate(statements, true);
    int status = link_script(session->link, buffer_text(&sql), error);
    buffer_free(&sql);
    return status < 0 ? failure_of(session) : 0;
}

static size_t count_rows(const parlor_rows *rows) {
    return (size_t)PQntuples((const PGresult *)rows);
}

static const char *cell(const parlor_rows *rows, size_t row, int column) {
    const PGresult *result = (const PGresult *)rows;
    return PQgetisnull(result, (int)row, column) ? NULL : PQgetvalue(result, (int)row, column);
}

static void release(parlor_rows *rows) {
    PQclear((PGresult *)rows);
}

void sessions_open(sessions *all, server *s) {
    *all = (sessions){{open_session, close_session, run, script, count_rows, cell, release}, s};
}
