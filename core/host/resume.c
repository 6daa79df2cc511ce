#include "host/resume.h"

#include "host/table.h"
#include "rules/follow.h"

#include <strings.h>

/* Only flags narrow the choice: plain `parlor` continues a game whatever its options. */
static bool is_wanted(const core *c, const setup *s) {
    if (s->game != c->wanted || !same(s->players[setup_own_seat(s)], c->name) ||
        *s->token_hashes[setup_own_seat(s)])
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

static parlor_resumed adopt(core *c, follower *f) {
    const match *m = &f->match;
    if (!f->whole || !m->setup.seed_known || !same(f->table, c->main->name) ||
        !is_wanted(c, &m->setup))
        return PARLOR_UNRELATED;
    if (match_standing(m).turn == PARLOR_NOBODY)
        return PARLOR_FINISHED;
    c->main->match = f->match;
    c->main->latest = f->step;
    f->match = (match){0};
    return PARLOR_RESUMED;
}

int resume_log(core *c, const char *path, bool one_game, const parlor_table **resumed,
               parlor_error *error) {
    if (c->phase != STARTING || !c->wanted || c->main->match.setup.game)
        return PARLOR_UNRELATED;
    follower f = {.plugins = c->plugins};
    int status = follow_file(&f, path, one_game ? stop_if_unrelated : NULL, c, error);
    if (status >= 0)
        status = (int)adopt(c, &f);
    *resumed = &c->main->shown;
    follower_free(&f);
    return status;
}
