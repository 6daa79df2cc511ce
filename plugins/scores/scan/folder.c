#include "scan/folder.h"

#include "kit/io/threads.h"
#include "rows.h"
#include "scan/listing.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    PAGE = 1000, /* known logs that are compared in one transaction */
    SMALL_FOLDER = 2048,
    GLANCE_LOGS = 64,
    GLANCE_MS = 100,
    LONG_LOG = 1 << 20, /* bytes, of which a glance reads just the end */
};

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
        if (indexer_size_of(h->indexer, known->name) < 0 && (errno == ENOENT || errno == ENOTDIR))
            harvest_note_gone(h, known->name);
        return;
    }
    if (known->state == LOG_CLOSED ||
        (known->state == LOG_OPEN && indexer_size_of(h->indexer, known->name) == known->size))
        l->names[*next] = NULL;
    ++*next;
}

/* Goes through the known logs whose names begin with `prefix`, which ends in '/'. */
static void compare_all(harvest *h, const char *prefix, const char *from, listing *l) {
    page *p = mem_alloc(1, sizeof *p);
    char *after = str_copy(from), *before = str_copy(prefix);
    before[strlen(before) - 1]++;
    size_t next = 0;
    for (bool more = true; more && harvest_goes_on(h); page_clear(p)) {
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
         i-- > 0 && harvest_goes_on(h) && !(glance && thread_now() - began > GLANCE_MS);) {
        int64_t size = l->names[i] ? indexer_size_of(h->indexer, l->names[i]) : 0;
        if (size > 0)
            harvest_read(h, l->names[i], size, glance && size > LONG_LOG);
    }
}

int folder_index(const indexer *x, const char *folder, parlor_error *error) {
    harvest h = {.indexer = x, .error = error};
    listing l;
    char *prefix = str_format("%s/", folder);
    h.status = listing_read(&l, x->db->folder, folder, SIZE_MAX, x->cancelled, error);
    listing_sort_from(&l, 0);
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
    h.status = listing_read(&l, x->db->folder, folder, most, x->cancelled, error);
    size_t older = l.count - MIN(l.count, GLANCE_LOGS);
    listing_sort_from(&l, older ? older - 1 : 0);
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
