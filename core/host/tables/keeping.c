#include "host/tables/keeping.h"

#include "protocol/encode.h"
#include "protocol/record.h"

#include <stdlib.h>
#include <string.h>

typedef struct keeping {
    parlor_record record; /* has no id for a game that is replayed or watched */
    parlor_log *log;
    bool opened;      /* the journal has been asked for a log */
    buffer held_back; /* a hosted game's lines before its first move, which may never come */
    int awaited;      /* answers from the journal and the ledger */
    bool asked_again;
    void (*secured)(table *t);
} keeping;

static bool is_joined(const table *t, const match *m) {
    return t->kind->relay && m->setup.joined;
}

/* A game that wakes under another code still goes by its old one in its log. */
const char *keeping_line(const table *t, const match *m, const parlor_view *view, const step *s,
                         const buffer *public, buffer *own) {
    bool hosted = t->kind->is_hosted, starts = s->type == PARLOR_EVENT_START;
    const char *name = hosted && !starts && t->keeping ? t->keeping->record.table : t->name;
    bool has_seats = (starts || s->type == PARLOR_EVENT_STATE) && (hosted || is_joined(t, m));
    if (public && !has_seats && str_equal(name, t->name))
        return buffer_text(public);
    encode_step(own, m, view, s, name,
                has_seats ? WITH_SEED_AND_SEATS
                : hosted  ? WITHOUT_SEED
                          : WITH_SEED);
    return buffer_text(own);
}

/* The ledger finds a log in the data folder by itself. */
static bool has_own_log(const keeping *k) {
    return k->record.log && !k->record.shares_log;
}

/* A host keeps no game without a move, unless someone has been promised that it will be there. */
static bool is_worth_keeping(const parlor_record *r) {
    return !r->hosted || r->begun || r->terms.days || terms_share_seed(&r->terms);
}

/* On a site such a game is logged all the same, while it is at a table, for the next owner. */
static bool is_passing(const table *t) {
    return t->core->site_keeper && !is_worth_keeping(&t->keeping->record);
}

static void put(table *t) {
    const keeping *k = t->keeping;
    parlor_ledger *ledger = t->core->ledger;
    if (ledger && k->opened && *k->record.id && (k->record.begun || k->record.log) &&
        !is_passing(t))
        ledger->put(ledger, &k->record);
}

static void append(table *t, const char *lines) {
    keeping *k = t->keeping;
    if (k->log && t->core->journal)
        t->core->journal->append(k->log, lines);
    if (k->record.log_size >= 0)
        k->record.log_size += (int64_t)strlen(lines);
}

/* A log that the user has named lies outside the data folder, and takes every game. */
static void take_log(table *t, parlor_log *log) {
    keeping *k = t->keeping;
    k->opened = true;
    k->log = log;
    k->record.log = log ? t->core->journal->name(log) : NULL;
    k->record.shares_log = k->record.log && k->record.log[0] == '/';
    if (k->record.shares_log)
        k->record.log_size = -1;
}

static void open_log(table *t) {
    keeping *k = t->keeping;
    parlor_journal *journal = t->core->journal;
    k->record.log_size = 0;
    take_log(t, journal ? journal->begin(journal, &t->shown, t->match.setup.game->name) : NULL);
    if (k->held_back.length)
        append(t, buffer_text(&k->held_back));
    buffer_free(&k->held_back);
}

static bool take_earlier(void *user, const parlor_record *record) {
    parlor_record *earlier = user;
    *earlier = *record;
    earlier->log = record->joined && !record->shares_log ? str_copy(record->log) : NULL;
    return false;
}

/* A seat that is taken back on another day goes on in the log that it had. This blocks, which only
 * its own player can notice. */
static void return_to_log(table *t) {
    const core *c = t->core;
    keeping *k = t->keeping;
    parlor_search search = {.id = k->record.id, .flags = PARLOR_FIND_LOGGED};
    parlor_record earlier = {0};
    parlor_error unused;
    parlor_log *log;
    if (c->ledger && c->journal && !settings_get(c->settings, "log"))
        c->ledger->games(c->ledger, &search, take_earlier, &earlier, &unused);
    if (earlier.log && c->journal->reopen(c->journal, earlier.log, &log, &unused) == 0) {
        take_log(t, log);
        k->record.started = earlier.started;
        k->record.log_size = -1;
        t->lacks_early_moves = t->tape.length == 1;
    }
    free((char *)earlier.log);
}

void keeping_add(table *t, const match *m, const step *s, const char *line) {
    bool returns = s->type == PARLOR_EVENT_STATE && is_joined(t, m) && *m->setup.id &&
                   !(t->keeping && str_equal(t->keeping->record.id, m->setup.id));
    if (s->type == PARLOR_EVENT_START || returns) {
        keeping_end(t, false);
        t->lacks_early_moves = false;
    }
    if (!t->keeping)
        t->keeping = mem_alloc(1, sizeof *t->keeping);
    keeping *k = t->keeping;
    if (returns || (s->type == PARLOR_EVENT_START && (!t->shown.timeline || is_joined(t, m))))
        record_begin(&k->record, m, s, t->name);
    else if (*k->record.id)
        record_step(&k->record, m, s);
    k->record.at_table = true;
    t->shown.joined = k->record.joined;
    if (returns)
        return_to_log(t);
    if (k->opened)
        append(t, line);
    else
        buffer_add(&k->held_back, line);
    if (!k->opened && (is_worth_keeping(&k->record) || is_passing(t)))
        open_log(t);
    /* An end goes into the log first, or a kill could leave the ledger with one that no log has.
     * A site stores both at once. */
    if (s->type != PARLOR_EVENT_OVER || !has_own_log(k) || k->record.joined || t->core->site_keeper)
        put(t);
}

void keeping_continue(table *t, const parlor_record *record, parlor_log *log, const char *lines) {
    keeping_end(t, false);
    keeping *k = t->keeping = mem_alloc(1, sizeof *t->keeping);
    k->record = *record;
    k->record.at_table = true;
    k->record.updated = clock_date(&t->core->clock);
    k->record.predates_ids &= record->practice; /* a kill may have kept its score from 1.0 */
    if (log) {
        take_log(t, log);
        append(t, ""); /* which has a torn end mended */
    } else if (*lines) {
        buffer_add(&k->held_back, lines);
        open_log(t);
    }
    put(t);
}

static void on_secured(void *user);

static void ask_keepers(table *t) {
    const core *c = t->core;
    keeping *k = t->keeping;
    k->asked_again = false;
    if (k->log && c->journal) {
        k->awaited++;
        c->journal->secure(k->log, on_secured, t);
    }
    if (c->ledger && k->record.begun && !has_own_log(k)) {
        k->awaited++;
        c->ledger->secure(c->ledger, on_secured, t);
    }
}

static void on_secured(void *user) {
    table *t = user;
    keeping *k = t->keeping;
    if (--k->awaited == 0 && k->asked_again)
        ask_keepers(t);
    if (k->awaited)
        return;
    if (*k->record.result && has_own_log(k))
        put(t);
    keeping_stop_waiting(t);
    k->secured(t);
}

bool keeping_secure(table *t, void (*done)(table *t)) {
    keeping *k = t->keeping;
    k->secured = done;
    k->asked_again = true;
    if (t->is_storing)
        return true;
    ask_keepers(t);
    t->is_storing = k->awaited > 0;
    t->core->tables_storing += t->is_storing;
    return t->is_storing;
}

void keeping_stop_waiting(table *t) {
    t->core->tables_storing -= t->is_storing;
    t->is_storing = false;
    core_wake(t->core);
}

const parlor_record *keeping_record(const table *t) {
    return t->keeping && *t->keeping->record.id ? &t->keeping->record : NULL;
}

bool keeping_can_sleep(const table *t) {
    const parlor_record *record = keeping_record(t);
    return record && record->continuable && record->log && !record->shares_log && t->core->ledger &&
           !is_passing(t);
}

void keeping_end(table *t, bool asleep) {
    keeping *k = t->keeping;
    if (!k)
        return;
    k->record.at_table = false;
    k->record.asleep = asleep;
    put(t);
    const parlor_journal *journal = t->core->journal;
    bool is_left_to_others = t->core->phase > DRAINING;
    if (k->log && journal)
        (is_passing(t) && !is_left_to_others ? journal->discard : journal->close)(k->log);
    buffer_free(&k->held_back);
    free(k);
    t->keeping = NULL;
}
