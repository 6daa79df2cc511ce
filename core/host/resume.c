#include "host/resume.h"

#include "host/seats.h"
#include "rules/follow.h"

#include <strings.h>

/* Only flags narrow the choice: plain `parlor` continues a game whatever its options. */
static bool is_wanted(const core *c, const setup *s) {
    bool hosted = *s->token_hashes[setup_own_seat(s)];
    if (hosted || c->serving)
        return hosted && c->serving;
    if (s->game != c->wanted || !same(s->players[setup_own_seat(s)], c->name))
        return false;
    for (size_t i = 0; i < s->option_count; i++) {
        const char *asked = settings_flag(c->settings, s->options[i].name);
        if (asked && strcasecmp(asked, s->options[i].value) != 0)
            return false;
    }
    return true;
}

static int stop_if_unrelated(void *user, const follower *f, uint64_t line, parlor_error *error) {
    return f->step.type == PARLOR_EVENT_START && !is_wanted(user, &f->match.setup);
}

static parlor_resumed adopt(core *c, follower *f, const parlor_table **resumed) {
    const match *m = &f->match;
    if (!f->whole || !m->setup.seed_known || table_find(c, f->table) != c->main ||
        !is_wanted(c, &m->setup))
        return PARLOR_UNRELATED;
    if (match_standing(m).turn == PARLOR_NOBODY)
        return PARLOR_FINISHED;
    table *t = c->serving ? seats_restore(c, f->table, &m->setup) : c->main;
    t->match = f->match;
    t->latest = f->step;
    f->match = (match){0};
    *resumed = &t->shown;
    return PARLOR_RESUMED;
}

int resume_log(core *c, const char *path, bool one_game, const parlor_table **resumed,
               parlor_error *error) {
    if (c->phase != STARTING || (!c->serving && (!c->wanted || c->main->match.setup.game)))
        return PARLOR_UNRELATED;
    follower f = {.plugins = c->plugins};
    int status = follow_file(&f, path, one_game ? stop_if_unrelated : NULL, c, error);
    if (status >= 0)
        status = (int)adopt(c, &f, resumed);
    follower_free(&f);
    return status;
}
