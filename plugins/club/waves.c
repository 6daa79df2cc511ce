#include "waves.h"

#include "answers.h"
#include "kit/base/secrets.h"

#include <inttypes.h>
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
    NEWS_MS = 2 * WAVE_MS, /* for which another host's word holds */
    JOURNEY_MS = 2000,
};

/* A seeker, at this host or another. */
typedef struct candidate {
    member *member; /* NULL at another host */
    parlor_member host;
    const char *kind; /* NULL once they have been seated or summoned */
    const char *account;
    double rating;
    uint64_t waited;
    int64_t date;
} candidate;

typedef struct wave {
    candidate *all;
    size_t count, capacity;
} wave;

char *wish_spell(const char *asked) {
    return str_format("%s vs=human", asked);
}

bool waves_withdraw(member *m) {
    wish *w = m->wish;
    if (!w)
        return false;
    TAILQ_REMOVE(&m->club->seekers, m, in_seekers);
    m->wish = NULL;
    free(w->asked);
    free(w->kind);
    free(w);
    return true;
}

static int by_date(const candidate *a, const candidate *b) {
    if (a->host == b->host)
        return (a->waited < b->waited) - (a->waited > b->waited);
    return a->date != b->date ? (a->date > b->date ? 1 : -1) : a->host > b->host ? 1 : -1;
}

static int by_kind_and_rating(const void *a, const void *b) {
    const candidate *first = a, *second = b;
    int order = strcmp(first->kind, second->kind);
    if (!order)
        order = (first->rating > second->rating) - (first->rating < second->rating);
    return order ? order : by_date(first, second);
}

/* Infinite for two who cannot meet, or not yet. */
static double gap_after(const wave *w, size_t i) {
    const candidate *a = &w->all[i], *b = a + 1;
    if (i + 1 >= w->count || !str_equal(a->kind, b->kind) ||
        (*a->account && str_equal(a->account, b->account)))
        return INFINITY;
    uint64_t waited = MAX(a->waited, b->waited);
    double gap = fabs(a->rating - b->rating);
    return waited >= ANY_GAP_MS || gap <= FIRST_GAP + GAP_A_SECOND * (double)waited / 1000
               ? gap
               : INFINITY;
}

/* Sides are drawn, and sitting down withdraws them. If the first has no room for another table,
 * that is no fault of the second's. */
static void seat_pair(const club *c, const candidate pair[2]) {
    size_t first = secret_number() % 2;
    member *opener = pair[first].member;
    parlor_client *guests[] = {opener->client, pair[!first].member->client};
    char *game = wish_spell(opener->wish->asked);
    parlor_error error;
    if (c->host->open_table(c->host, game, guests, 2, &error) < 0)
        tell(c, guests[0], json_error_reply("limit", error.message));
    waves_withdraw(opener);
    free(game);
}

static void bring_together(const club *c, candidate pair[2]) {
    const candidate *later = &pair[by_date(&pair[0], &pair[1]) < 0];
    const candidate *earlier = &pair[later == pair];
    if (later->member && earlier->member) {
        seat_pair(c, pair);
    } else if (later->member) {
        later->member->wish->summoned_at = club_now(c);
        c->peers->summon(later->member->client, earlier->host);
    }
    pair[0].kind = pair[1].kind = NULL;
}

static void add(wave *w, candidate next) {
    w->all = mem_grow(w->all, &w->capacity, w->count, sizeof next);
    w->all[w->count++] = next;
}

/* One who is on their way to another host must not be seated here as well. */
static void gather_own(club *c, wave *w, uint64_t now) {
    json_t *told = json_array();
    member *m;
    TAILQ_FOREACH (m, &c->seekers, in_seekers) {
        const wish *own = m->wish;
        if (own->summoned_at && now - own->summoned_at < JOURNEY_MS)
            continue;
        add(w, (candidate){m, c->peers ? c->peers->member(c->peers) : 0, own->kind,
                           member_account(m), own->rating, now - own->since, own->date});
        if (c->peers)
            json_array_append_new(told,
                                  json_pack("[ssfII]", own->kind, member_account(m), own->rating,
                                            (json_int_t)(now - own->since), (json_int_t)own->date));
    }
    tell_other_hosts(c, json_pack("{so}", "seekers", told));
}

static void gather_far(club *c, wave *w, uint64_t now) {
    const char *host;
    json_t *news;
    void *next;
    json_object_foreach_safe(c->far_seekers, next, host, news) {
        const json_t *seekers = json_object_get(news, "seekers");
        if (now - (uint64_t)json_number_at(news, "heard_at") > NEWS_MS) {
            json_object_del(c->far_seekers, host);
            continue;
        }
        for (size_t i = 0; i < json_array_size(seekers); i++) {
            candidate far = {.host = strtoull(host, NULL, 10)};
            json_int_t waited, date;
            if (json_unpack(json_array_get(seekers, i), "[ssFII]", &far.kind, &far.account,
                            &far.rating, &waited, &date) < 0)
                continue;
            far.waited = (uint64_t)waited;
            far.date = date;
            add(w, far);
        }
    }
}

static void offer_computer(member *m, uint64_t now) {
    if (m->wish->has_offer || now - m->wish->since < OFFER_MS)
        return;
    m->wish->has_offer = true;
    tell(m->club, m->client,
         json_pack("{ss ss ss+ ss+}", "event", "offer", "game", m->wish->game, "command", "new ",
                   m->wish->game, "message",
                   "Nobody has come yet. You can wait on, or play the computer with: new ",
                   m->wish->game));
}

/* In the order of ratings, two meet if neither has a nearer neighbour. */
static void run_wave(uv_timer_t *timer) {
    club *c = timer->data;
    uint64_t now = club_now(c);
    wave w = {0};
    gather_own(c, &w, now);
    gather_far(c, &w, now);
    if (w.count)
        qsort(w.all, w.count, sizeof *w.all, by_kind_and_rating);
    for (size_t i = 0, pairs = 0; i + 1 < w.count && pairs < MOST_PAIRS_A_WAVE; i++) {
        double gap = gap_after(&w, i);
        if (!isfinite(gap) || gap > gap_after(&w, i + 1))
            continue;
        pairs += w.all[i].member || w.all[i + 1].member;
        bring_together(c, &w.all[i]);
    }
    free(w.all);
    member *m;
    TAILQ_FOREACH (m, &c->seekers, in_seekers)
        offer_computer(m, now);
    if (TAILQ_EMPTY(&c->seekers))
        uv_timer_stop(timer);
}

void waves_start(club *c) {
    if (!uv_is_active((uv_handle_t *)&c->pairing_timer))
        uv_timer_start(&c->pairing_timer, run_wave, WAVE_MS, WAVE_MS);
}

void waves_hear(club *c, parlor_member from, json_t *news) {
    char host[24];
    PRINT(host, "%" PRIu64, from);
    json_put(news, "heard_at", json_integer((json_int_t)club_now(c)));
    json_put(c->far_seekers, host, json_incref(news));
}
