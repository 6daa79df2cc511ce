#include "site/directory.h"

#include "kit/base/text.h"

typedef struct search {
    STAILQ_ENTRY(search) next;
    directory *directory;
    char key[PARLOR_TOKEN_HASH];
    bool is_second;
    parlor_owner_taker *take;
    void *user;
} search;

static void answer(search *s, parlor_finding finding, parlor_member owner) {
    s->take(s->user, finding, owner);
    free(s);
}

static void queue_search(void *user) {
    search *s = user;
    directory *d = s->directory;
    if (!d->wire) {
        answer(s, PARLOR_UNKNOWN, 0);
        return;
    }
    STAILQ_INSERT_TAIL(&d->unasked, s, next);
    pace_want(&d->pace);
}

/* A row for each key, with NULL for a place that there is not and 0 for an orphan. */
static void on_found(void *user, const PGresult *rows) {
    directory *d = user;
    pace_done(&d->pace);
    search *s;
    for (int i = 0; (s = STAILQ_FIRST(&d->asked)); i++) {
        STAILQ_REMOVE_HEAD(&d->asked, next);
        parlor_member owner = rows ? (parlor_member)cell_number(rows, i, 0) : 0;
        if (!rows) {
            answer(s, PARLOR_UNKNOWN, 0);
        } else if (!PQgetisnull(rows, i, 0)) {
            answer(s, owner ? PARLOR_OWNED : PARLOR_ORPHANED, owner);
        } else if (s->is_second) {
            answer(s, PARLOR_NOWHERE, 0);
        } else {
            s->is_second = true;
            roster_flush(d->roster, queue_search, s);
        }
    }
}

static void ask_batch(void *user) {
    static const char sql[] =
        "SELECT (SELECT coalesce(host, 0) FROM places WHERE code = key OR token_0 = key"
        " OR token_1 = key LIMIT 1) FROM unnest($1) WITH ORDINALITY AS k (key, n) ORDER BY n";
    directory *d = user;
    array keys = {0};
    const search *s;
    STAILQ_CONCAT(&d->asked, &d->unasked);
    STAILQ_FOREACH (s, &d->asked, next)
        array_add_word(&keys, s->key);
    wire_ask(d->wire, query_of(sql, "T", &keys), on_found, d);
}

void directory_find(directory *d, const char *key, parlor_owner_taker *take, void *user) {
    search *s = mem_alloc(1, sizeof *s);
    *s = (search){.directory = d, .take = take, .user = user};
    PRINT(s->key, "%s", text_is_printable(key, sizeof s->key) ? key : "");
    if (d->wire)
        queue_search(s);
    else
        mailbox_call(d->roster->writer->mail, queue_search, s);
}

typedef struct page {
    directory *directory;
    bool tables;
    size_t first, count;
    parlor_listing_taker *take;
    void *user;
} page;

static void on_listed(void *user, const PGresult *rows) {
    page *p = user;
    p->take(p->user, rows ? PQgetvalue(rows, 0, 0) : NULL,
            rows ? (size_t)cell_number(rows, 0, 1) : 0);
    free(p);
}

static void ask_for_page(void *user) {
    static const char sql[] =
        "WITH listed AS (SELECT code, interest, listing FROM places"
        "  WHERE is_table = $1 AND listing IS NOT NULL)"
        " SELECT concat('[', string_agg(listing, ',' ORDER BY interest DESC, code), ']'),"
        "  (SELECT count(*) FROM listed)"
        " FROM (SELECT * FROM listed ORDER BY interest DESC, code OFFSET $2 LIMIT $3) shown";
    page *p = user;
    if (p->directory->wire)
        wire_ask(p->directory->wire,
                 query_of(sql, "bii", p->tables, (int64_t)p->first, (int64_t)p->count), on_listed,
                 p);
    else
        on_listed(p, NULL);
}

void directory_list(directory *d, bool tables, size_t first, size_t count,
                    parlor_listing_taker *take, void *user) {
    page *p = mem_alloc(1, sizeof *p);
    *p = (page){d, tables, first, count, take, user};
    if (d->wire)
        roster_flush(d->roster, ask_for_page, p);
    else
        mailbox_call(d->roster->writer->mail, ask_for_page, p);
}

void directory_attach(directory *d, wire *w) {
    d->wire = w;
    d->pace.is_wanted = false;
    for (search *s; (s = STAILQ_FIRST(&d->unasked));) {
        STAILQ_REMOVE_HEAD(&d->unasked, next);
        answer(s, PARLOR_UNKNOWN, 0);
    }
}

void directory_open(directory *d, handles *group, roster *r) {
    *d = (directory){.roster = r};
    STAILQ_INIT(&d->unasked);
    STAILQ_INIT(&d->asked);
    pace_open(&d->pace, group, ask_batch, d);
}
