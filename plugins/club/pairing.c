#include "pairing.h"

#include "errands.h"
#include "kit/base/secrets.h"
#include "kit/present/terms.h"
#include "races/entering.h"
#include "store/games/ratings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WAVE_MS = 250,
    FIRST_GAP = 50,
    GAP_A_SECOND = 100,
    ANY_GAP_MS = 6000,
    OFFER_MS = 15000,
    MOST_PAIRS_A_WAVE = 50,
};

typedef struct wish {
    char *game; /* as `new` takes it */
    char *kind; /* equal for those who want the same */
    char name[32];
    double rating;
    uint64_t since;
    bool has_offer;
} wish;

bool pairing_withdraw(member *m) {
    wish *w = m->wish;
    if (!w)
        return false;
    TAILQ_REMOVE(&m->club->seekers, m, in_seekers);
    m->wish = NULL;
    free(w->game);
    free(w->kind);
    free(w);
    return true;
}

static int by_kind_and_rating(const void *a, const void *b) {
    const wish *first = (*(member *const *)a)->wish, *second = (*(member *const *)b)->wish;
    int order = strcmp(first->kind, second->kind);
    if (!order)
        order = (first->rating > second->rating) - (first->rating < second->rating);
    return order ? order : (first->since > second->since) - (first->since < second->since);
}

/* Infinite for two who cannot meet, or not yet. */
static double gap_between(const member *a, const member *b, uint64_t now) {
    if (!a->wish || !b->wish || !str_equal(a->wish->kind, b->wish->kind) ||
        (*member_account(a) && str_equal(member_account(a), member_account(b))))
        return INFINITY;
    uint64_t waited = now - MIN(a->wish->since, b->wish->since);
    double gap = fabs(a->wish->rating - b->wish->rating);
    return waited >= ANY_GAP_MS || gap <= FIRST_GAP + GAP_A_SECOND * (double)waited / 1000
               ? gap
               : INFINITY;
}

/* Sides are drawn, and sitting down withdraws them. If the first has no room for another table,
 * that is no fault of the second's. */
static void seat_pair(member *const pair[2]) {
    const club *c = pair[0]->club;
    size_t first = secret_number() % 2;
    parlor_client *guests[] = {pair[first]->client, pair[!first]->client};
    parlor_error error;
    if (c->host->open_table(c->host, pair[first]->wish->game, guests, 2, &error) < 0)
        tell(c, guests[0], json_error_reply("limit", error.message));
    pairing_withdraw(pair[first]);
}

static void offer_computer(member *m, uint64_t now) {
    if (!m->wish || m->wish->has_offer || now - m->wish->since < OFFER_MS)
        return;
    m->wish->has_offer = true;
    tell(m->club, m->client,
         json_pack("{ss ss ss+ ss+}", "event", "offer", "game", m->wish->name, "command", "new ",
                   m->wish->name, "message",
                   "Nobody has come yet. You can wait on, or play the computer with: new ",
                   m->wish->name));
}

/* In the order of ratings, two meet if neither has a nearer neighbour. */
static void run_wave(uv_timer_t *timer) {
    club *c = timer->data;
    uint64_t now = club_now(c);
    member **all = NULL, *m;
    size_t count = 0, capacity = 0;
    TAILQ_FOREACH (m, &c->seekers, in_seekers) {
        all = mem_grow(all, &capacity, count, sizeof(member *));
        all[count++] = m;
    }
    if (count)
        qsort(all, count, sizeof(member *), by_kind_and_rating);
    for (size_t i = 0, pairs = 0; i < count; i++) {
        double gap = i + 1 < count ? gap_between(all[i], all[i + 1], now) : INFINITY;
        double next_gap = i + 2 < count ? gap_between(all[i + 1], all[i + 2], now) : INFINITY;
        if (isfinite(gap) && gap <= next_gap && pairs++ < MOST_PAIRS_A_WAVE)
            seat_pair(&all[i]);
        offer_computer(all[i], now);
    }
    free(all);
    if (TAILQ_EMPTY(&c->seekers))
        uv_timer_stop(timer);
}

static void seek(errand *e, member *m) {
    if (!m || e->status < 0)
        return;
    club *c = e->club;
    pairing_withdraw(m);
    race_leave(m);
    wish *w = m->wish = mem_alloc(1, sizeof *w);
    *w = (wish){.game = str_copy(json_text_at(e->task.given, "game")),
                .kind = str_copy(json_text_at(e->task.given, "kind")),
                .rating = json_real_at(e->task.found, "rating"),
                .since = club_now(c)};
    PRINT(w->name, "%s", e->task.operand);
    TAILQ_INSERT_TAIL(&c->seekers, m, in_seekers);
    if (!uv_is_active((uv_handle_t *)&c->pairing_timer))
        uv_timer_start(&c->pairing_timer, run_wave, WAVE_MS, WAVE_MS);
    tell(c, m->client,
         json_pack("{ss ss ss}", "event", "ok", "pairing", w->name, "message",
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
    char *game = str_format("%s vs=human", rest);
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
                    json_pack("{so so}", "game", json_safe_string(game), "kind",
                              json_safe_string(buffer_text(&kind))),
                    seek);
        buffer_free(&kind);
    }
    free(game);
}
