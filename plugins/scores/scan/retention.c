#include "scan/retention.h"

#include "kit/disk/logs.h"
#include "rows.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define OF_THE_HOST "FROM logs WHERE name > '" HOSTED_LOGS "/' AND name < '" HOSTED_LOGS "0'"

enum { PAGE = 256 };

typedef struct pruning {
    int64_t total, wanted;
    char *after; /* the latest name that has been considered */
    char *names[PAGE];
    size_t count, deleted;
} pruning;

static void measure(connection *c, void *user) {
    ((pruning *)user)->total = sql_number(c, "SELECT sum(max(size, 0)) " OF_THE_HOST);
}

static void choose(connection *c, void *user) {
    pruning *p = user;
    for (sql_row *row =
             sql_run(c, "SELECT name, size " OF_THE_HOST " AND name > ? AND NOT open ORDER BY name",
                     "t", p->after);
         row && p->count < PAGE && p->total > p->wanted; row = sql_next(c, row)) {
        p->names[p->count++] = str_copy(sql_text(row, 0));
        p->total -= sql_integer(row, 1);
    }
}

static void forget(connection *c, void *user) {
    const pruning *p = user;
    for (size_t i = 0; i < p->count; i++)
        if (*p->names[i])
            rows_forget_log(c, p->names[i]);
}

static int delete_some(database *db, pruning *p, parlor_error *error) {
    free(p->after);
    p->after = str_copy(p->names[p->count - 1]);
    for (size_t i = 0; i < p->count; i++) {
        char *path = log_path_of(db->folder, p->names[i]);
        if (unlink(path) == 0)
            p->deleted++;
        else if (errno != ENOENT)
            p->names[i][0] = '\0';
        free(path);
    }
    return database_transact(db, TO_INDEX, forget, p, error);
}

/* Going a tenth below the limit leaves room until the next time. */
int retention_enforce(database *db, uint64_t most_bytes, parlor_error *error) {
    pruning p = {.wanted = (int64_t)(most_bytes - most_bytes / 10), .after = str_copy("")};
    int status = database_transact(db, TO_READ, measure, &p, error);
    for (bool more = p.total > (int64_t)most_bytes; more && status == 0;) {
        status = database_transact(db, TO_READ, choose, &p, error);
        more = p.count == PAGE;
        if (status == 0 && p.count)
            status = delete_some(db, &p, error);
        while (p.count)
            free(p.names[--p.count]);
    }
    char told[96];
    PRINT(told, "deleted %zu old log%s to stay within --log-budget", p.deleted,
          p.deleted == 1 ? "" : "s");
    if (p.deleted)
        mailbox_report(db->mail, told);
    if (status == 0 && p.total > (int64_t)most_bytes)
        mailbox_warn(db->mail,
                     "the logs of unfinished games alone exceed --log-budget; they are kept");
    free(p.after);
    return status;
}
