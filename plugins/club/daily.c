#include "daily.h"

#include "errands.h"
#include "kit/base/days.h"
#include "kit/present/standings.h"
#include "store/games/days.h"

#include <string.h>

static json_t *which_day(int day, const char *game) {
    return json_pack("{si ss}", "day", day, "game", game);
}

static void deal(errand *e, member *m) {
    if (!m || !e->task.found)
        return;
    parlor_hosting *hosting = e->club->hosting;
    uint64_t seed = (uint64_t)json_number_at(e->task.found, "seed");
    parlor_terms terms = {.daily = (int)json_number_at(e->task.given, "day")};
    parlor_deal dealt = {.game = json_text_at(e->task.given, "game"),
                         .terms = &terms,
                         .seed = &seed,
                         .practice = json_flag_at(e->task.found, "practice")};
    parlor_error error;
    if (hosting->deal(hosting, &dealt, &m->client, 1, &error) < 0)
        task_refuse(&e->task, "limit", "%s", error.message);
}

/* A guest could look at the tiles and then sign in, so guests are left to the host, which refuses.
 */
bool daily_take_new(member *m, parlor_request *request, const char *rest) {
    parlor_hosting *hosting = m->club->hosting;
    parlor_wish w;
    parlor_error unused;
    if (!m->device || !strcasestr(rest, "daily=") ||
        hosting->check(hosting, rest, &w, &unused) < 0 || !w.terms.daily)
        return false;
    errand_send(m->club, &chore_daily_try, m, request, "", which_day(w.terms.daily, w.game->name),
                deal);
    return true;
}

void daily_answer_standings(member *m, parlor_request *request, char *rest) {
    club *c = m->club;
    int day;
    const char *game;
    parlor_error error;
    if (standings_read_day(rest, day_of(club_date(c)), &day, &game, &error) < 0)
        answer_error(c, request, "bad-option", "%s", error.message);
    else if (game && !c->host->has_game(c->host, game))
        answer_error(c, request, "bad-option", "there is no game '%.40s'", game);
    else
        errand_send(c, &chore_daily_standings, m, request, "",
                    which_day(day, game ? game : DEFAULT_GAME), NULL);
}

void daily_tell_standings(member *m, const parlor_record *r) {
    errand_send(m->club, &chore_daily_standings, m, NULL, "", which_day(r->terms.daily, r->game),
                errand_tell_asker);
}
