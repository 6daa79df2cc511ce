#include "host/tables/saved.h"

#include "host/clients/request.h"
#include "host/loop/kept_log.h"
#include "host/loop/notices.h"
#include "host/tables/keeping.h"
#include "host/tables/opponent.h"
#include "host/tables/playback.h"
#include "kit/disk/files.h"
#include "kit/disk/logs.h"
#include "protocol/record.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static int take_step(void *user, const follower *f, uint64_t number, parlor_error *error) {
    saved_game *g = user;
    if (f->repeated)
        tape_rename(&g->tape, &f->match.setup);
    else
        tape_record(&g->tape, &f->step, &f->match, f->view.milestone);
    if (!f->repeated && (f->step.type == PARLOR_EVENT_START || !*g->record.id))
        record_begin(&g->record, &f->match, &f->step, f->table);
    if (!f->whole)
        record_distrust(&g->record);
    record_step(&g->record, &f->match, &f->step);
    return 0;
}

static int judge(const saved_game *g, const char *id) {
    if (!g->record.firsthand || (id && !str_equal(id, g->record.id)))
        return PARLOR_UNRELATED;
    return g->record.continuable ? PARLOR_RESUMED : PARLOR_FINISHED;
}

/* A game goes on in its log only if that is its own, and in the data folder. */
static int read_game(saved_game *g, catalog *plugins, const log_span *span, const char *id,
                     bool copies, parlor_error *error) {
    g->follower.plugins = plugins;
    g->follower.shows_repeats = true;
    if (follow_end_of_game(&g->follower, span, take_step, g, error) < 0 ||
        (copies && log_copy_span(span, &g->lines, error) < 0))
        return PARLOR_EFAIL;
    g->record.log_size = span->to;
    return judge(g, id);
}

int saved_read(saved_game *g, catalog *plugins, const char *path, const char *id,
               parlor_error *error) {
    log_span span;
    if (log_open_game(plugins, path, id, false, &span, error) < 0)
        return PARLOR_EFAIL;
    int status = read_game(g, plugins, &span, id, false, error);
    close(span.fd);
    return status;
}

static int read_kept(saved_game *g, const core *c, const char *log, const char *id, bool is_shared,
                     parlor_error *error) {
    log_span span;
    if (kept_log_open(c, log, id, !is_shared, &span, error) < 0)
        return PARLOR_EFAIL;
    int status = read_game(g, c->plugins, &span, id, is_shared, error);
    kept_log_close(&span);
    return status;
}

/* An end that does not stand by itself, as when it undoes moves from before it, needs the whole. */
int saved_take_over(saved_game *g, const core *c, const char *head, const char *tail,
                    parlor_error *error) {
    const char *id = c->journal->name(g->log);
    size_t lengths[] = {strlen(head), strlen(tail)};
    log_span excerpt = {
        .path = id, .fd = memfd_create("log", MFD_CLOEXEC), .to = (off_t)(lengths[0] + lengths[1])};
    g->follower.plugins = c->plugins;
    g->follower.shows_repeats = true;
    bool holds =
        excerpt.fd >= 0 && write_fully(excerpt.fd, head, lengths[0]) >= 0 &&
        write_fully(excerpt.fd, tail, lengths[1]) >= 0 &&
        (*tail ? follow_tail(&g->follower, &excerpt, (off_t)lengths[1], take_step, g, error)
               : follow_end_of_game(&g->follower, &excerpt, take_step, g, error)) >= 0;
    if (excerpt.fd >= 0)
        close(excerpt.fd);
    return holds ? judge(g, id) : read_kept(g, c, id, id, false, error);
}

int saved_fetch(saved_game *g, const core *c, const parlor_record *listed, parlor_error *error) {
    parlor_journal *journal = c->journal;
    int status = journal->reopen(journal, listed->log, &g->log, error);
    if (status < 0)
        return status;
    status =
        read_kept(g, c, listed->log, *listed->id ? listed->id : NULL, listed->shares_log, error);
    if (status == PARLOR_RESUMED && journal->claim(g->log, g->record.id, error) < 0)
        status = PARLOR_EFULL;
    if (listed->shares_log) {
        journal->close(g->log);
        g->log = NULL;
    }
    return status;
}

/* What is added to its log would be counted by the next Parlor that keeps scores. */
static void guard_scores(table *t) {
    const parlor_record *r = keeping_record(t);
    t->is_played_unscored = !t->core->keeps_scores && r && !r->practice &&
                            !(r->log && str_ends_with(r->log, UNSCORED_LOG_ENDING));
    if (t->is_played_unscored)
        notice_add(t->core, PARLOR_EVENT_WARNING,
                   "under --no-scores, a scored game becomes practice with its next move");
}

void saved_put(saved_game *g, table *t) {
    opponent_stop(t);
    match_free(&t->match);
    tape_free(&t->tape);
    t->match = g->follower.match;
    t->latest = g->follower.step;
    t->tape = g->tape;
    t->seeded = t->shown.autoplaying = false;
    t->lacks_early_moves = t->tape.entries[0].step.type != PARLOR_EVENT_START;
    t->shown.counter_count = 0;
    keeping_continue(t, &g->record, g->log, buffer_text(&g->lines));
    guard_scores(t);
    g->follower.match = (match){0};
    g->tape = (tape){0};
    g->log = NULL;
}

void saved_free(saved_game *g, const core *c) {
    if (g->log)
        c->journal->close(g->log);
    follower_free(&g->follower);
    tape_free(&g->tape);
    buffer_free(&g->lines);
    *g = (saved_game){0};
}

typedef struct recall {
    job job;
    core *core;
    parlor_request *request;
    char id[PARLOR_ID];
    char *log;
    uint64_t until; /* the `seq` with which the table's tape begins */
    tape tape;
} recall;

static int recall_step(void *user, const follower *f, uint64_t number, parlor_error *error) {
    recall *r = user;
    tape_record(&r->tape, &f->step, &f->match, f->view.milestone);
    return f->step.seq >= r->until || atomic_load(&r->job.cancelled);
}

/* If the log is gone or damaged, the table keeps what it has, and a review says what it lacks. */
static void read_early_moves(job *j) {
    recall *r = (recall *)j;
    follower f = {.plugins = r->core->plugins};
    log_span span;
    parlor_error unused;
    if (kept_log_open(r->core, r->log, r->id, true, &span, &unused) < 0)
        return;
    follow_span(&f, &span, recall_step, r, &unused);
    follower_free(&f);
    kept_log_close(&span);
}

static void take_early_moves(table *t, tape *earlier) {
    size_t added = earlier->length - 1;
    tape_prepend(&t->tape, earlier);
    if (t->playback)
        playback_shift(t, added);
}

static void on_recalled(job *j) {
    recall *r = (recall *)j;
    table *t = r->request->client ? r->request->client->table : NULL;
    if (t && t->lacks_early_moves && str_equal(t->shown.id, r->id)) {
        t->lacks_early_moves = false;
        if (r->tape.length && r->tape.entries[r->tape.length - 1].step.seq == r->until &&
            t->tape.entries[0].step.seq == r->until)
            take_early_moves(t, &r->tape);
    }
    request_repeat(r->request);
    tape_free(&r->tape);
    free(r->log);
}

bool saved_recall_for(parlor_client *client) {
    core *c = client->core;
    const table *t = client->table;
    const parlor_record *record = keeping_record(t);
    if (!t->lacks_early_moves || !record || !record->log ||
        t->tape.entries[0].step.type == PARLOR_EVENT_START)
        return false;
    recall *r = mem_alloc(1, sizeof *r);
    *r = (recall){.job = {.work = read_early_moves, .done = on_recalled, .lane = LANE_REVIEWING},
                  .core = c,
                  .request = request_open(client),
                  .log = str_copy(record->log),
                  .until = t->tape.entries[0].step.seq};
    PRINT(r->id, "%s", record->id);
    r->request->job = &r->job;
    job_start(&c->jobs, &r->job);
    return true;
}
