#include "store/journal.h"

#include "kit/disk/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct parlor_log {
    journal *journal;
    char game[PARLOR_ID];
    uint64_t term;
    int64_t next;
    bool has_hold; /* a row in `holds` */
};

parlor_log *journal_adopt(journal *j, const char *game, int64_t next) {
    parlor_log *log = mem_alloc(1, sizeof *log);
    *log = (parlor_log){.journal = j, .term = atomic_load(&j->server->term), .next = next};
    PRINT(log->game, "%s", game);
    return log;
}

static parlor_log *begin(parlor_journal *self, const parlor_table *table, const char *game) {
    return table->hosted ? journal_adopt((journal *)self, table->id, 0) : NULL;
}

static int reopen(parlor_journal *self, const char *name, parlor_log **log, parlor_error *error) {
    static const char hold[] =
        "INSERT INTO holds SELECT $1, $2 WHERE NOT EXISTS (SELECT FROM places WHERE game = $1)"
        " ON CONFLICT DO NOTHING RETURNING (SELECT max(number) + 1 FROM lines WHERE game = $1)";
    journal *j = (journal *)self;
    writer_flush(j->writer, NULL, NULL);
    parlor_log *held = journal_adopt(j, name, 0);
    PGresult *rows = server_ask(
        j->server, query_of(hold, "ti", name, (int64_t)atomic_load(&j->server->member)), error);
    int status = !rows ? PARLOR_EFAIL : PQntuples(rows) ? 0 : PARLOR_EFULL;
    if (status == PARLOR_EFULL)
        set_error(error, "game %s is at a table", name);
    if (status == 0) {
        held->next = cell_number(rows, 0, 0);
        held->has_hold = true;
        *log = held;
    } else {
        free(held);
    }
    PQclear(rows);
    return status;
}

/* A log has no copies here, so whoever has it has its game. */
static int claim(parlor_log *log, const char *id, parlor_error *error) {
    return 0;
}

static const char *name_of(const parlor_log *log) {
    return log->game;
}

static bool is_current(const parlor_log *log) {
    return log->term == atomic_load(&log->journal->server->term);
}

static void append(parlor_log *log, const char *lines) {
    journal *j = log->journal;
    if (!is_current(log))
        mailbox_call(j->writer->mail, j->outlived, j->user);
    else if (*lines)
        writer_append(j->writer, log->game, log->next++, lines);
}

static void secure(parlor_log *log, parlor_secured *done, void *user) {
    if (is_current(log))
        writer_await(log->journal->writer, (awaiter){done, user, false});
}

static void release(void *user) {
    parlor_log *log = user;
    if (log->has_hold && is_current(log))
        writer_release(log->journal->writer, log->game, false);
    free(log);
}

static void close_log(parlor_log *log) {
    uv_thread_t own = uv_thread_self();
    writer *w = log->journal->writer;
    if (uv_thread_equal(&own, &w->loop_thread))
        release(log);
    else
        mailbox_call(w->mail, release, log);
}

static void discard(parlor_log *log) {
    if (is_current(log))
        writer_release(log->journal->writer, log->game, true);
    free(log);
}

static int read_log(parlor_journal *self, const char *name, parlor_error *error) {
    PGresult *rows =
        server_ask(((journal *)self)->server, query_of("SELECT log_of($1)", "t", name), error);
    if (!rows)
        return PARLOR_EFAIL;
    int fd = memfd_create("log", MFD_CLOEXEC);
    bool is_whole = fd >= 0 &&
                    write_fully(fd, PQgetvalue(rows, 0, 0), (size_t)PQgetlength(rows, 0, 0)) >= 0 &&
                    lseek(fd, 0, SEEK_SET) == 0;
    if (!is_whole)
        set_error(error, "cannot read the log of %s: %s", name, strerror(errno));
    if (!is_whole && fd >= 0)
        close(fd);
    PQclear(rows);
    return is_whole ? fd : PARLOR_EFAIL;
}

void journal_open(journal *j) {
    j->offered = (parlor_journal){begin,  reopen,    claim,    name_of, append,
                                  secure, close_log, read_log, discard};
}
