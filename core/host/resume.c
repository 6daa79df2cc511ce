#include "host/resume.h"

#include "host/seats.h"
#include "protocol/follow.h"

#include <strings.h>

/* Only flags narrow the choice: plain `parlor` continues a game whatever its options. */
static bool is_wanted(const core *c, const setup *s) {
    bool hosted = *s->token_hashes[setup_own_seat(s)];
    if (hosted || c->serving)
        return hosted && c->serving;
    if (s->game != c->wanted || !str_equal(s->players[setup_own_seat(s)], c->name))
        return false;
    for (size_t i = 0; i < s->option_count; i++) {
        const char *asked = settings_flag(c->settings, s->options[i].name);
        if (asked && strcasecmp(asked, s->options[i].value) != 0)
            return false;
    }
    return true;
}

typedef struct reading {
    const core *core;
    bool one_game;
    tape tape;
} reading;

static int visit(void *user, const follower *f, uint64_t line, parlor_error *error) {
    reading *r = user;
    tape_record(&r->tape, &f->step, &f->match);
    return r->one_game && f->step.type == PARLOR_EVENT_START &&
           !is_wanted(r->core, &f->match.setup);
}

static parlor_resumed adopt(core *c, follower *f, tape *played, const parlor_table **resumed) {
    const match *m = &f->match;
    if (!f->whole || !m->setup.seed_known || table_find(c, f->table) != c->main ||
        !is_wanted(c, &m->setup))
        return PARLOR_UNRELATED;
    if (match_standing(m).turn == PARLOR_NOBODY)
        return PARLOR_FINISHED;
    table *t = c->serving ? seats_restore(c, f->table, &m->setup) : c->main;
    t->match = f->match;
    t->latest = f->step;
    t->tape = *played;
    f->match = (match){0};
    *played = (tape){0};
    *resumed = &t->shown;
    return PARLOR_RESUMED;
}

int resume_log(core *c, const char *path, bool one_game, const parlor_table **resumed,
               parlor_error *error) {
    if (c->phase != STARTING || (!c->serving && (!c->wanted || c->main->match.setup.game)))
        return PARLOR_UNRELATED;
    follower f = {.plugins = c->plugins};
    reading r = {.core = c, .one_game = one_game};
    int status = follow_file(&f, path, visit, &r, error);
    if (status >= 0)
        status = (int)adopt(c, &f, &r.tape, resumed);
    tape_free(&r.tape);
    follower_free(&f);
    return status;
}
