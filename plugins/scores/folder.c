#include "folder.h"

#include "kit/disk/claims.h"
#include "kit/disk/logs.h"
#include "kit/io/threads.h"
#include "rows.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    PAGE = 1000, /* known logs compared, or findings written, in one transaction */
    MOST_UNWRITTEN_MS = 100,
    SMALL_FOLDER = 2048,
    GLANCE_LOGS = 64,
    GLANCE_MS = 100,
    LONG_LOG = 1 << 20, /* bytes, of which a glance reads just the end */
};

/* The names of a folder's logs, as the ledger has them. */
typedef struct listing {
    buffer text;
    const char **names;
    size_t count;
    bool is_cut_short;
} listing;

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int list_logs(const indexer *x, const char *folder, size_t most, listing *l,
                     parlor_error *error) {
    *l = (listing){0};
    char *path = log_path_of(x->db->folder, folder);
    DIR *directory = opendir(path);
    int status = directory || errno == ENOENT || errno == ENOTDIR
                     ? 0
                     : FAIL(error, "cannot read %s: %s", path, strerror(errno));
    for (const struct dirent *e; directory && (e = readdir(directory));) {
        if ((l->is_cut_short = l->count == most || atomic_load(x->cancelled)))
            break;
        if (e->d_name[0] == '.' || !str_ends_with(e->d_name, LOG_ENDING))
            continue;
        buffer_add(&l->text, folder);
        buffer_add(&l->text, "/");
        buffer_append(&l->text, e->d_name, strlen(e->d_name) + 1);
        l->count++;
    }
    if (directory)
        closedir(directory);
    free(path);
    l->count *= !l->is_cut_short;
    l->names = mem_alloc(l->count, sizeof *l->names);
    const char *next = buffer_text(&l->text);
    for (size_t i = 0; i < l->count; i++, next += strlen(next) + 1)
        l->names[i] = next;
    return status;
}

/* Puts the names from `first` on in their places, and leaves the earlier ones in any order. It
 * first parts the list, as quickselect does, which in a large folder is much less work. */
static void sort_from(listing *l, size_t first) {
    const char **names = l->names;
    size_t low = 0;
    for (size_t high = l->count; low < first && first < high;) {
        const char *pivot = names[(low + high) / 2];
        names[(low + high) / 2] = names[low];
        size_t at = low; /* the place that is free, with only earlier names before it */
        for (size_t i = low + 1; i < high; i++)
            if (strcmp(names[i], pivot) < 0) {
                names[at++] = names[i];
                names[i] = names[at];
            }
        names[at] = pivot;
        if (at < first)
            low = at + 1;
        else
            high = at;
    }
    qsort(names + first, l->count - first, sizeof *names, by_name);
}

static void listing_free(listing *l) {
    buffer_free(&l->text);
    free(l->names);
}

/* A game; or, if its record has no id, what has become of a log. */
typedef struct finding {
    parlor_record record; /* its `log` is ours */
    log_state state;
    bool is_gone;
} finding;

/* Findings wait here, since a transaction for each would take most of the time. */
typedef struct harvest {
    const indexer *indexer;
    finding *findings;
    size_t count, capacity;
    uint64_t began;
    int status;
    parlor_error *error;

    const char *reading;
    size_t games;
    char last_id[PARLOR_ID];
    bool last_is_continuable;
} harvest;

static void write_findings(connection *c, void *user) {
    const harvest *h = user;
    for (const finding *f = h->findings; f < h->findings + h->count; f++)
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

static int harvest_end(harvest *h) {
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
    if (h->count == PAGE || thread_now() - h->began >= MOST_UNWRITTEN_MS)
        harvest_flush(h);
}

static bool goes_on(const harvest *h) {
    return h->status == 0 && !atomic_load(h->indexer->cancelled);
}

static bool is_at_table(const indexer *x, const char *id) {
    char *claims = log_path_of(x->db->folder, GAME_CLAIMS);
    bool is_taken = claim_is_taken(claims, id);
    free(claims);
    return is_taken;
}

static bool take_game(void *user, const parlor_record *record) {
    harvest *h = user;
    h->games++;
    PRINT(h->last_id, "%s", record->id);
    h->last_is_continuable = record->continuable && !record->shares_log;
    finding found = {.record = *record};
    found.record.at_table = record->continuable && is_at_table(h->indexer, record->id);
    harvest_add(h, &found, h->reading);
    return true;
}

/* A file's size; or -1, with errno set. */
static int64_t size_of(const indexer *x, const char *name) {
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
static bool may_change(const harvest *h, int64_t size) {
    return is_at_table(h->indexer, h->last_id) || size_of(h->indexer, h->reading) != size;
}

/* A log without one game that holds stays unseen, since a plugin for it may yet be installed. */
static void read_log(harvest *h, const char *name, int64_t size, bool glance) {
    const indexer *x = h->indexer;
    char *path = log_path_of(x->db->folder, name);
    parlor_error cause;
    h->reading = name;
    h->games = 0;
    int status = x->reader->read(x->reader, path, glance, x->cancelled, take_game, h, &cause);
    free(path);
    if (status == PARLOR_EFAIL && x->warns) {
        set_error(&cause, "%s; that log is left as it is", cause.message);
        mailbox_warn(x->db->mail, cause.message);
    }
    if (status == PARLOR_ECANCELED || !h->games)
        return;
    log_state state = status < 0                         ? LOG_UNSETTLED
                      : glance || h->last_is_continuable ? LOG_OPEN
                      : may_change(h, size)              ? LOG_UNSETTLED
                                                         : LOG_CLOSED;
    harvest_add(h, &(finding){.record.log_size = glance ? -1 : size, .state = state}, name);
}

typedef struct known_log {
    char *name;
    int64_t size;
    log_state state;
} known_log;

/* Known logs whose names lie between two others. */
typedef struct page {
    const char *after, *before;
    int64_t most;
    known_log logs[PAGE];
    size_t count;
} page;

static void read_page(connection *c, void *user) {
    page *p = user;
    for (sql_row *row = sql_run(
             c,
             "SELECT name, size, open FROM logs WHERE name > ? AND name < ? ORDER BY name LIMIT ?",
             "tti", p->after, p->before, p->most);
         row; row = sql_next(c, row))
        p->logs[p->count++] = (known_log){str_copy(sql_text(row, 0)), sql_integer(row, 1),
                                          (log_state)(int)sql_integer(row, 2)};
}

static void page_clear(page *p) {
    while (p->count)
        free(p->logs[--p->count].name);
}

/* Strikes the logs that need no reading from the listing, from `*next` on. */
static void compare(harvest *h, const known_log *known, listing *l, size_t *next) {
    while (*next < l->count && strcmp(l->names[*next], known->name) < 0)
        ++*next;
    if (*next == l->count || !str_equal(l->names[*next], known->name)) {
        if (size_of(h->indexer, known->name) < 0 && (errno == ENOENT || errno == ENOTDIR))
            harvest_add(h, &(finding){.is_gone = true}, known->name);
        return;
    }
    if (known->state == LOG_CLOSED ||
        (known->state == LOG_OPEN && size_of(h->indexer, known->name) == known->size))
        l->names[*next] = NULL;
    ++*next;
}

/* Goes through the known logs whose names begin with `prefix`, which ends in '/'. */
static void compare_all(harvest *h, const char *prefix, const char *from, listing *l) {
    page *p = mem_alloc(1, sizeof *p);
    char *after = str_copy(from), *before = str_copy(prefix);
    before[strlen(before) - 1]++;
    size_t next = 0;
    for (bool more = true; more && goes_on(h); page_clear(p)) {
        p->after = after;
        p->before = before;
        p->most = PAGE;
        h->status = database_transact(h->indexer->db, TO_READ, read_page, p, h->error);
        for (size_t i = 0; i < p->count; i++)
            compare(h, &p->logs[i], l, &next);
        if ((more = p->count == PAGE)) {
            free(after);
            after = str_copy(p->logs[PAGE - 1].name);
        }
    }
    free(after);
    free(before);
    free(p);
}

static void read_newest_first(harvest *h, const listing *l, bool glance) {
    uint64_t began = thread_now();
    for (size_t i = l->count;
         i-- > 0 && goes_on(h) && !(glance && thread_now() - began > GLANCE_MS);) {
        int64_t size = l->names[i] ? size_of(h->indexer, l->names[i]) : 0;
        if (size > 0)
            read_log(h, l->names[i], size, glance && size > LONG_LOG);
    }
}

int folder_index(const indexer *x, const char *folder, parlor_error *error) {
    harvest h = {.indexer = x, .error = error};
    listing l;
    char *prefix = str_format("%s/", folder);
    h.status = list_logs(x, folder, SIZE_MAX, &l, error);
    sort_from(&l, 0);
    compare_all(&h, prefix, prefix, &l);
    read_newest_first(&h, &l, false);
    listing_free(&l);
    free(prefix);
    return harvest_end(&h);
}

static bool has_been_looked_at(harvest *h, const char *folder) {
    char after[32], before[32];
    PRINT(after, "%s/", folder);
    PRINT(before, "%s%c", folder, '/' + 1);
    page *p = mem_alloc(1, sizeof *p);
    p->after = after;
    p->before = before;
    p->most = 1;
    h->status = database_transact(h->indexer->db, TO_READ, read_page, p, h->error);
    bool any = p->count > 0;
    page_clear(p);
    free(p);
    return any;
}

int folder_glance(const indexer *x, const char *folder, parlor_error *error) {
    harvest h = {.indexer = x, .error = error};
    listing l;
    size_t most = has_been_looked_at(&h, folder) ? SMALL_FOLDER : SIZE_MAX;
    if (h.status < 0)
        return h.status;
    h.status = list_logs(x, folder, most, &l, error);
    size_t older = l.count - MIN(l.count, GLANCE_LOGS);
    sort_from(&l, older ? older - 1 : 0);
    listing newest = {.names = l.names + older, .count = l.count - older};
    char *prefix = str_format("%s/", folder);
    if (newest.count)
        compare_all(&h, prefix, older ? l.names[older - 1] : prefix, &newest);
    read_newest_first(&h, &newest, true);
    listing_free(&l);
    free(prefix);
    return harvest_end(&h);
}

int folder_check_outside(const indexer *x, parlor_error *error) {
    harvest h = {.indexer = x, .error = error};
    compare_all(&h, "/", "/", &(listing){0});
    return harvest_end(&h);
}
