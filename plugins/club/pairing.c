#include "pairing.h"

#include "errands.h"
#include "kit/present/terms.h"
#include "races/entering.h"
#include "store/games/ratings.h"
#include "waves.h"

#include <stdlib.h>
#include <string.h>

static void seek(errand *e, member *m) {
    if (!m || e->status < 0)
        return;
    club *c = e->club;
    waves_withdraw(m);
    race_leave(m);
    wish *w = m->wish = mem_alloc(1, sizeof *w);
    *w = (wish){.asked = str_copy(json_text_at(e->task.given, "asked")),
                .date = club_date(c),
                .kind = str_copy(json_text_at(e->task.given, "kind")),
                .rating = json_real_at(e->task.found, "rating"),
                .since = club_now(c)};
    PRINT(w->game, "%s", e->task.operand);
    TAILQ_INSERT_TAIL(&c->seekers, m, in_seekers);
    waves_start(c);
    tell(c, m->client,
         json_pack("{ss ss ss}", "event", "ok", "pairing", w->game, "message",
                   "Looking for an opponent; `leave` withdraws."));
}

static int check_wish(const club *c, const char *rest, const char *game, parlor_wish *w,
                      parlor_error *error) {
    if (!*rest)
        return INVALID(error, "pair needs a game, as in: pair tictactoe clock=3+2");
    if (strcasestr(rest, "vs=") && !strcasestr(rest, "vs=human"))
        return INVALID(error, "pair finds a person; `new` plays the computer");
    if (strcasestr(rest, "side="))
        return INVALID(error, "pair draws the sides");
    if (c->hosting->check(c->hosting, rest, w, error) == 0 && w->game->game->seats < 2)
        return INVALID(error, "%s is a game for one; try: race %s", w->game->name, w->game->name);
    if (c->hosting->check(c->hosting, game, w, error) < 0)
        return PARLOR_EINVAL;
    return w->is_rigged ? INVALID(error, "pair takes no seed or position") : 0;
}

void command_pair(member *m, parlor_request *request, char *rest) {
    club *c = m->club;
    char *game = wish_spell(rest);
    parlor_wish w;
    parlor_error error;
    if (check_wish(c, rest, game, &w, &error) < 0) {
        answer_error(c, request, "bad-option", "%s", error.message);
    } else if (terms_need_accounts(&w.terms) && !m->device) {
        answer_error(c, request, "not-allowed",
                     "rated games and games of days are for accounts; `register NAME` makes one");
    } else if (member_require_free(m, request)) {
        buffer kind = {0};
        buffer_print(&kind, "%s %s ", w.game->name, w.options);
        terms_describe(&kind, &w.terms);
        errand_send(c, &chore_own_rating, m, request, w.game->name,
                    json_pack("{so so}", "asked", json_safe_string(rest), "kind",
                              json_safe_string(buffer_text(&kind))),
                    seek);
        buffer_free(&kind);
    }
    free(game);
}
