#include "host/lobby/practising.h"

#include "host/kinds/local.h"
#include "host/loop/notices.h"
#include "host/tables/play.h"
#include "host/tables/saved.h"
#include "protocol/encode.h"

#include <stdlib.h>

static bool take_if_fair(void *user, const parlor_record *r) {
    parlor_record *listed = user;
    if (!r->practice && !*r->result) {
        *listed = *r;
        listed->log =
            r->log && r->continuable && !r->hosted && !r->shares_log ? str_copy(r->log) : NULL;
    }
    return false;
}

static void mark_in_log(core *c, saved_game *g) {
    follower *f = &g->follower;
    step s = {.type = PARLOR_EVENT_STATE, .seq = f->step.seq, .time = clock_date(&c->clock)};
    f->match.progress.practice = g->record.practice = true;
    buffer line = {0};
    encode_step(&line, &f->match, &f->view, &s, f->table, WITH_SEED);
    c->journal->append(g->log, buffer_text(&line));
    buffer_free(&line);
    g->record.log = c->journal->name(g->log);
    g->record.log_size = -1;
    c->ledger->put(c->ledger, &g->record);
}

/* Returns as saved_fetch does. */
static int mark_saved(core *c, const char *id, parlor_error *error) {
    parlor_record listed = {0};
    if (c->ledger && c->journal)
        c->ledger->games(c->ledger, &(parlor_search){.id = id}, take_if_fair, &listed, error);
    if (listed.joined || (listed.hosted && listed.continuable))
        return FAIL(error, "this game may still go on at its host, so only the host gives hints");
    if (!listed.log)
        return PARLOR_UNRELATED;
    saved_game g = {0};
    int status = saved_fetch(&g, c, &listed, error);
    if (status == PARLOR_RESUMED)
        mark_in_log(c, &g);
    saved_free(&g, c);
    free((char *)listed.log);
    return status;
}

int practising_mark(table *replay, parlor_error *error) {
    core *c = replay->core;
    table *own = c->main;
    const char *id = replay->shown.id;
    if (c->serving || !*id || replay->shown.practice)
        return 0;
    int status = PARLOR_UNRELATED;
    if (own->kind != &local_kind || !str_equal(own->shown.id, id)) {
        status = mark_saved(c, id, error);
    } else if (table_in_progress(own) && !own->shown.practice) {
        play_make_practice(own);
        status = PARLOR_RESUMED;
    }
    if (status == PARLOR_RESUMED)
        notice_add(c, PARLOR_EVENT_WARNING,
                   "this game is unfinished, so the hint makes it practice");
    if (status == PARLOR_EFULL)
        return FAIL(error, "another Parlor is playing this game; ask for the hint there");
    return MIN(status, 0);
}
