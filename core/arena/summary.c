#include "arena/summary.h"

#include "arena/ranks.h"
#include "arena/statistics.h"
#include "kit/teaching/reach.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_BARS = 12 };

static void add_estimate(json_t *to, const char *key, estimate e) {
    json_put(to, key, json_real(e.mean));
    json_put(to, "standard_error", json_real(e.error));
}

/* Bars are 1, 2 or 5 times a power of ten wide. */
static json_t *histogram_of(const double *scores, size_t rounds) {
    double highest = 0;
    for (size_t i = 0; i < rounds; i++)
        highest = fmax(highest, scores[i]);
    json_int_t width = 1;
    for (int i = 0; highest >= (double)width * MOST_BARS; i++)
        width = i % 3 == 1 ? width / 2 * 5 : width * 2;
    json_int_t counts[MOST_BARS] = {0};
    for (size_t i = 0; i < rounds; i++)
        if (scores[i] >= 0)
            counts[(int64_t)scores[i] / width]++;
    json_t *bars = json_array();
    for (json_int_t i = 0; i <= (int64_t)highest / width; i++)
        json_array_append_new(bars, json_pack("{sI sI sI}", "from", i * width, "below",
                                              i * width + width, "games", counts[i]));
    return bars;
}

static json_t *games_scoring(const arena *a, const series *s, double score) {
    json_int_t count = 0;
    for (size_t i = 0; i < a->rounds; i++)
        count += s->scores[i] == score;
    return json_integer(count);
}

/* Those in one series, or in all if it is NULL. */
static json_t *forfeits_in(const arena *a, const series *s) {
    json_t *listed = json_array();
    for (size_t i = 0; i < json_array_size(a->forfeits); i++) {
        json_t *forfeit = json_array_get(a->forfeits, i);
        size_t who = (size_t)json_number_at(forfeit, "entrant");
        if (s && who != s->first && who != s->second)
            continue;
        json_array_append_new(listed, forfeit = json_copy(forfeit));
        json_object_del(forfeit, "entrant");
    }
    return listed;
}

static json_t *heading(const arena *a, const char *player, size_t games) {
    return json_pack("{ss ss* so sI}", "game", a->terms.opening.setup.game->name, "player", player,
                     "seed", json_sprintf("%" PRIu64, a->seed), "games", (json_int_t)games);
}

static void add_totals(json_t *report, const series *s, json_t *forfeits) {
    json_put(report, "moves", json_integer((json_int_t)s->moves));
    json_put(report, "moves_per_second",
             json_real(round((double)s->moves / MAX(s->seconds, 1e-6))));
    json_put(report, "cut_short", json_integer((json_int_t)s->cut_short));
    json_put(report, "forfeits", forfeits);
}

static json_t *describe_series(const arena *a, const series *s) {
    const entrant *first = &a->entrants[s->first], *second = &a->entrants[s->second];
    json_t *report = heading(a, first->name, s->games);
    add_estimate(report, "mean_score", estimate_of(s->scores, NULL, a->rounds));
    add_totals(report, s, forfeits_in(a, s));
    if (first->computer && second->computer)
        json_put(report, "moves_per_core_second",
                 json_real(round((double)s->moves / MAX(s->processor_seconds, 1e-6))));
    json_put(report, "reach",
             reach_of(s->reached, MAX(s->games, 1), match_game(&a->terms.opening)->goal));
    if (arena_is_for_two(a)) {
        json_put(report, "opponent", json_string(second->name));
        json_put(report, "wins", games_scoring(a, s, 1));
        json_put(report, "draws", games_scoring(a, s, 0.5));
        json_put(report, "losses", games_scoring(a, s, 0));
    } else {
        json_put(report, "histogram", histogram_of(s->scores, a->rounds));
    }
    return report;
}

static json_t *describe_tournament(const arena *a) {
    series all = {0};
    for (const series *s = a->series; s < a->series + a->series_count; s++) {
        all.games += s->games;
        all.moves += s->moves;
        all.cut_short += s->cut_short;
        all.seconds += s->seconds;
    }
    json_t *report = heading(a, NULL, a->rounds);
    json_put(report, "played", json_integer((json_int_t)all.games));
    add_totals(report, &all, forfeits_in(a, NULL));
    return report;
}

json_t *summary_of(const arena *a) {
    json_t *report = a->entrant_count > 2 ? describe_tournament(a) : describe_series(a, a->series);
    if (a->entrant_count == 2 && !arena_is_for_two(a)) {
        json_t *difference = json_object();
        add_estimate(difference, "mean",
                     estimate_of(a->series[0].scores, a->series[1].scores, a->rounds));
        json_put(report, "versus", describe_series(a, &a->series[1]));
        json_put(report, "difference", difference);
    }
    ranks_add(report, a);
    return report;
}
