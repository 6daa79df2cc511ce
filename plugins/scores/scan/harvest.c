#include "scan/harvest.h"

#include "kit/disk/claims.h"
#include "kit/disk/logs.h"
#include "kit/io/threads.h"
#include "rows.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MOST_UNWRITTEN = 1000, MOST_UNWRITTEN_MS = 100 };

/* A game; or, if its record has no id, what has become of a log. */
typedef struct finding {
    parlor_record record; /* its `log` is ours */
    log_state state;
    bool is_gone;
} finding;

/* One log, while it is being read. */
typedef struct reading {
    harvest *harvest;
    const char *name;
    size_t games;
    char last_id[PARLOR_ID];
    bool last_is_continuable;
} reading;

static void write_findings(connection *c, void *user) {
    const harvest *h = user;
    for (const finding *f = h->findings; f && f < h->findings + h->count; f++)
        if (*f->record.id)
            rows_put_found(c, &f->record);
        else if (f->is_gone)
            rows_forget_log(c, f->record.log);
        else
            rows_note_log(c, f->record.log, f->record.log_size, f->state);
}

static void harvest_flush(harvest *h) {
    if (h->count && h->status == 0)
        h->status = database_transact(h->indexer->db, TO_INDEX, write_findings, h, h->error);
    while (h->count)
        free((char *)h->findings[--h->count].record.log);
}

int harvest_end(harvest *h) {
    harvest_flush(h);
    free(h->findings);
    return h->status;
}

static void harvest_add(harvest *h, const finding *f, const char *log) {
    if (!h->count)
        h->began = thread_now();
    h->findings = mem_grow(h->findings, &h->capacity, h->count, sizeof *f);
    h->findings[h->count] = *f;
    h->findings[h->count++].record.log = str_copy(log);
    if (h->count == MOST_UNWRITTEN || thread_now() - h->began >= MOST_UNWRITTEN_MS)
        harvest_flush(h);
}

void harvest_note_gone(harvest *h, const char *name) {
    harvest_add(h, &(finding){.is_gone = true}, name);
}

bool harvest_goes_on(const harvest *h) {
    return h->status == 0 && !atomic_load(h->indexer->cancelled);
}

static bool is_at_table(const indexer *x, const char *id) {
    char *claims = log_path_of(x->db->folder, GAME_CLAIMS);
    bool is_taken = claim_is_taken(claims, id);
    free(claims);
    return is_taken;
}

static bool take_game(void *user, const parlor_record *record) {
    reading *r = user;
    r->games++;
    PRINT(r->last_id, "%s", record->id);
    r->last_is_continuable = record->continuable && !record->shares_log;
    finding found = {.record = *record};
    found.record.at_table = record->continuable && is_at_table(r->harvest->indexer, record->id);
    harvest_add(r->harvest, &found, r->name);
    return true;
}

int64_t indexer_size_of(const indexer *x, const char *name) {
    char *path = log_path_of(x->db->folder, name);
    struct stat about;
    int status = stat(path, &about);
    int cause = status == 0 ? EISDIR : errno;
    free(path);
    errno = cause;
    return status == 0 && S_ISREG(about.st_mode) ? about.st_size : -1;
}

/* A finished game that is at a table can still be undone. The size is looked at last, since a table
 * may have added to the log and let go of it while it was being read. */
static bool may_change(const reading *r, int64_t size) {
    const indexer *x = r->harvest->indexer;
    return is_at_table(x, r->last_id) || indexer_size_of(x, r->name) != size;
}

/* A log without one game that holds stays unseen, since a plugin for it may yet be installed. */
void harvest_read(harvest *h, const char *name, int64_t size, bool glance) {
    const indexer *x = h->indexer;
    char *path = log_path_of(x->db->folder, name);
    parlor_error cause;
    reading r = {.harvest = h, .name = name};
    int status = x->reader->read(x->reader, path, glance, x->cancelled, take_game, &r, &cause);
    free(path);
    if (status == PARLOR_EFAIL && x->warns) {
        set_error(&cause, "%s; that log is left as it is", cause.message);
        mailbox_warn(x->db->mail, cause.message);
    }
    if (status == PARLOR_ECANCELED || !r.games)
        return;
    log_state state = status < 0                        ? LOG_UNSETTLED
                      : glance || r.last_is_continuable ? LOG_OPEN
                      : may_change(&r, size)            ? LOG_UNSETTLED
                                                        : LOG_CLOSED;
    harvest_add(h, &(finding){.record.log_size = glance ? -1 : size, .state = state}, name);
}
