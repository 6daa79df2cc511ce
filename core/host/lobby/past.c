#include "host/lobby/past.h"

#include "host/loop/kept_log.h"
#include "kit/base/days.h"
#include "kit/disk/files.h"
#include "match/id.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_EVENTS = 200000, PIECE = 65536 };

/* The ledger is asked in one lane and the log is read in another, so each has a job. */
typedef struct fetch {
    core *core;
    char id[PARLOR_ID + 8];
    int64_t date;
    bool as_log;
    char *log;
    size_t events;
    buffer lines;
    past_game game;
    past_taker *take;
    void *user;
} fetch;

typedef struct fetch_job {
    job job;
    fetch *fetch;
} fetch_job;

static void start(fetch *f, lane_name in, void (*work)(job *j), void (*done)(job *j)) {
    fetch_job *j = mem_alloc(1, sizeof *j);
    *j = (fetch_job){{.work = work, .done = done, .lane = in}, f};
    f->game.status = FAIL(&f->game.error, "the host is stopping");
    job_start(&f->core->jobs, &j->job);
}

static bool take_record(void *user, const parlor_record *r) {
    fetch *f = user;
    if (f->core->serving && !r->hosted)
        return false;
    f->game.record = *r;
    f->game.record.log = NULL;
    f->log = r->log ? str_copy(r->log) : NULL;
    return false;
}

static bool note_any(void *user, const parlor_record *r) {
    *(bool *)user = true;
    return false;
}

bool past_is_sealed(parlor_ledger *ledger, const parlor_record *game, int64_t date) {
    const parlor_terms *terms = &game->terms;
    if (!game->hosted)
        return false;
    parlor_search racing = {.race = terms->race, .flags = PARLOR_FIND_CONTINUABLE};
    parlor_error unused;
    bool goes_on = false;
    if (*terms->race &&
        (!ledger || ledger->games(ledger, &racing, note_any, &goes_on, &unused) < 0))
        return true;
    return goes_on || (terms->daily && date < day_ends(terms->daily));
}

static int find(fetch *f, parlor_error *error) {
    parlor_ledger *ledger = f->core->ledger;
    const parlor_record *r = &f->game.record;
    parlor_search search = {.id = f->id, .patience = PARLOR_SOON};
    if (ledger && id_is_sound(f->id) && ledger->games(ledger, &search, take_record, f, error) < 0)
        return FAIL(error, "the records cannot be read now");
    if (!*r->id || (f->as_log && !*r->result))
        return INVALID(error, "no %sgame has the id '%s'", f->as_log ? "finished " : "", f->id);
    if (r->hosted && r->terms.unlisted && !*r->result) {
        set_error(error, "that game is still being played at a private table");
        return PARLOR_EILLEGAL;
    }
    if (past_is_sealed(ledger, r, f->date)) {
        set_error(error, "others may still play those tiles; the game is shown once its %s is over",
                  r->terms.daily ? "day" : "race");
        return PARLOR_EILLEGAL;
    }
    return f->log ? 0 : INVALID(error, "the moves of that game are no longer kept");
}

static void look_up(job *j) {
    fetch *f = ((fetch_job *)j)->fetch;
    f->game.status = find(f, &f->game.error);
}

static int write_lines(fetch *f) {
    int status = write_fully(f->game.fd, buffer_text(&f->lines), f->lines.length);
    buffer_clear(&f->lines);
    return status;
}

/* Lines are written anew rather than copied, so that no secret can come along. */
static int take_step(void *user, const follower *from, uint64_t number, parlor_error *error) {
    fetch *f = user;
    const parlor_record *r = &f->game.record;
    if (++f->events > MOST_EVENTS)
        return INVALID(error, "that game is too long to be shown here");
    match m = from->match;
    memcpy(m.setup.players, r->players, sizeof r->players);
    m.setup.seed_known &= *r->result || !r->hosted;
    if (r->terms.unlisted && *r->terms.race)
        PRINT(m.setup.terms.race, "PRIVATE");
    if (!f->as_log) {
        tape_append(&f->game.tape, &from->step, &m, from->view.milestone);
        return 0;
    }
    encode_step(&f->lines, &m, &from->view, &from->step,
                r->terms.unlisted ? "private" : from->table, WITH_SEED);
    return f->lines.length < PIECE ? 0 : write_lines(f);
}

static int read_game(fetch *f, parlor_error *error) {
    catalog *plugins = f->core->plugins;
    log_span span;
    if (f->as_log && (f->game.fd = memfd_create("game", MFD_CLOEXEC)) < 0)
        return PARLOR_EFAIL;
    if (kept_log_open(f->core, f->log, f->id, !f->game.record.shares_log, &span, error) < 0)
        return PARLOR_EFAIL;
    follower reader = {.plugins = plugins};
    int status = follow_span(&reader, &span, take_step, f, error);
    follower_free(&reader);
    kept_log_close(&span);
    if (status >= 0 && f->as_log && (write_lines(f) < 0 || lseek(f->game.fd, 0, SEEK_SET) < 0))
        return PARLOR_EFAIL;
    return MIN(status, 0);
}

/* The cause names a file. */
static void read_log(job *j) {
    fetch *f = ((fetch_job *)j)->fetch;
    if ((f->game.status = read_game(f, &f->game.error)) == PARLOR_EFAIL)
        set_error(&f->game.error, "the log of that game cannot be read");
}

static void hand_over(job *j) {
    fetch *f = ((fetch_job *)j)->fetch;
    if (f->game.status < 0 && f->game.fd >= 0)
        close(f->game.fd);
    f->take(f->user, &f->game);
    tape_free(&f->game.tape);
    buffer_free(&f->lines);
    free(f->log);
    free(f);
}

static void on_looked_up(job *j) {
    fetch *f = ((fetch_job *)j)->fetch;
    if (f->game.status < 0)
        hand_over(j);
    else
        start(f, LANE_REVIEWING, read_log, hand_over);
}

void past_fetch(core *c, const char *id, bool as_log, past_taker *take, void *user) {
    fetch *f = mem_alloc(1, sizeof *f);
    *f = (fetch){.core = c,
                 .date = clock_date(&c->clock),
                 .as_log = as_log,
                 .game.fd = -1,
                 .take = take,
                 .user = user};
    PRINT(f->id, "%s", id);
    start(f, LANE_STORAGE, look_up, on_looked_up);
}
