#include "arena/summary.h"

#include "kit/present/reach.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_BARS = 12, LONGEST_BAR = 40, FORFEITS_SHOWN = 10, RATES_SHOWN = 6 };

/* `less` may be NULL. */
static void add_mean(json_t *to, const char *key, const double *values, const double *less,
                     size_t count) {
    double mean = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        double value = values[i] - (less ? less[i] : 0);
        double change = value - mean;
        mean += change / (double)(i + 1);
        squares += change * (value - mean);
    }
    json_put(to, key, json_real(mean));
    json_put(to, "standard_error",
             json_real(count < 2 ? 0 : sqrt(squares / (double)(count - 1) / (double)count)));
}

/* Bars are 1, 2 or 5 times a power of ten wide. */
static json_t *histogram_of(const results *r) {
    double highest = 0;
    for (size_t i = 0; i < r->games; i++)
        highest = MAX(highest, r->scores[i]);
    json_int_t width = 1;
    for (int i = 0; highest >= (double)width * MOST_BARS; i++)
        width = i % 3 == 1 ? width / 2 * 5 : width * 2;
    json_int_t counts[MOST_BARS] = {0};
    for (size_t i = 0; i < r->games; i++)
        counts[(int64_t)r->scores[i] / width]++;
    json_t *bars = json_array();
    for (json_int_t i = 0; i <= (int64_t)highest / width; i++)
        json_array_append_new(bars, json_pack("{sI sI sI}", "from", i * width, "below",
                                              i * width + width, "games", counts[i]));
    return bars;
}

static json_t *games_scoring(const results *r, double score) {
    json_int_t count = 0;
    for (size_t i = 0; i < r->games; i++)
        count += r->scores[i] == score;
    return json_integer(count);
}

static json_t *forfeits_in_order(const results *r) {
    json_t **by_game = mem_alloc(r->games, sizeof(json_t *));
    for (size_t i = 0; i < json_array_size(r->forfeits); i++)
        by_game[json_number_at(json_array_get(r->forfeits, i), "game") - 1] =
            json_array_get(r->forfeits, i);
    json_t *ordered = json_array();
    for (size_t i = 0; i < r->games; i++)
        if (by_game[i])
            json_array_append(ordered, by_game[i]);
    free(by_game);
    return ordered;
}

json_t *summary_of(const arena *a, const results *r) {
    const match *m = &a->terms.opening;
    json_t *s =
        json_pack("{ss ss so sI}", "game", m->setup.game->name, "player", a->contestant->name,
                  "seed", json_sprintf("%" PRIu64, a->seed), "games", (json_int_t)r->games);
    add_mean(s, "mean_score", r->scores, NULL, r->games);
    json_put(s, "moves", json_integer((json_int_t)r->moves));
    json_put(s, "moves_per_second", json_real(round((double)r->moves / r->seconds)));
    if (a->contestant->computer && (!a->opponent || a->opponent->computer))
        json_put(s, "moves_per_core_second",
                 json_real(round((double)r->moves / MAX(r->processor_seconds, 1e-6))));
    json_put(s, "reach", reach_of(r->reached, r->games, match_game(m)->goal));
    if (a->opponent) {
        json_put(s, "opponent", json_string(a->opponent->name));
        json_put(s, "wins", games_scoring(r, 1));
        json_put(s, "draws", games_scoring(r, 0.5));
        json_put(s, "losses", games_scoring(r, 0));
    } else {
        json_put(s, "histogram", histogram_of(r));
    }
    json_put(s, "cut_short", json_integer((json_int_t)r->cut_short));
    json_put(s, "forfeits", forfeits_in_order(r));
    return s;
}

json_t *summary_difference(const results *first, const results *second) {
    json_t *difference = json_object();
    add_mean(difference, "mean", first->scores, second->scores, first->games);
    return difference;
}

static void add_reach(buffer *out, json_t *reach) {
    size_t left = json_object_size(reach);
    const char *milestone;
    json_t *rate;
    json_object_foreach (reach, milestone, rate)
        if (--left < RATES_SHOWN)
            buffer_print(out, "  reached %-7s %5.1f%%\n", milestone, 100 * json_number_value(rate));
}

static void add_histogram(buffer *out, const json_t *bars) {
    int64_t tallest = 1;
    for (size_t i = 0; i < json_array_size(bars); i++)
        tallest = MAX(tallest, json_number_at(json_array_get(bars, i), "games"));
    for (size_t i = 0; i < json_array_size(bars); i++) {
        const json_t *bar = json_array_get(bars, i);
        int64_t games = json_number_at(bar, "games");
        buffer_print(out, "  from %8" PRId64 " %6" PRId64 "%s", json_number_at(bar, "from"), games,
                     games ? " " : "");
        for (int64_t drawn = 0; drawn * tallest < games * LONGEST_BAR; drawn++)
            buffer_add(out, "#");
        buffer_add(out, "\n");
    }
}

static void add_forfeits(buffer *out, const json_t *forfeits) {
    size_t count = json_array_size(forfeits);
    for (size_t i = 0; i < MIN(count, FORFEITS_SHOWN); i++) {
        const json_t *f = json_array_get(forfeits, i);
        buffer_print(out, "  %s forfeited game %" PRId64 " (seed %s): %s\n",
                     json_text_at(f, "player"), json_number_at(f, "game"), json_text_at(f, "seed"),
                     json_text_at(f, "reason"));
    }
    if (count > FORFEITS_SHOWN)
        buffer_print(out, "  and %zu more forfeits\n", count - FORFEITS_SHOWN);
}

static void add_one(buffer *out, json_t *s) {
    bool duel = json_object_get(s, "opponent") != NULL;
    buffer_print(out, "%s%s%s: %" PRId64 " games of %s from seed %s\n", json_text_at(s, "player"),
                 duel ? " against " : "", json_text_at(s, "opponent"), json_number_at(s, "games"),
                 json_text_at(s, "game"), json_text_at(s, "seed"));
    if (duel)
        buffer_print(out, "  %" PRId64 " won, %" PRId64 " drawn, %" PRId64 " lost\n",
                     json_number_at(s, "wins"), json_number_at(s, "draws"),
                     json_number_at(s, "losses"));
    buffer_print(out, "  mean score %.*f, standard error %.*f\n", duel ? 3 : 0,
                 json_real_at(s, "mean_score"), duel ? 3 : 0, json_real_at(s, "standard_error"));
    buffer_print(out, "  %.0f moves a second", json_real_at(s, "moves_per_second"));
    if (json_object_get(s, "moves_per_core_second"))
        buffer_print(out, " (%.0f a core)", json_real_at(s, "moves_per_core_second"));
    buffer_add(out, "\n");
    add_reach(out, json_object_get(s, "reach"));
    add_histogram(out, json_object_get(s, "histogram"));
    if (json_number_at(s, "cut_short"))
        buffer_print(out, "  %" PRId64 " games were stopped at --max-moves\n",
                     json_number_at(s, "cut_short"));
    add_forfeits(out, json_object_get(s, "forfeits"));
}

void summary_add_text(buffer *out, json_t *summary) {
    add_one(out, summary);
    json_t *versus = json_object_get(summary, "versus");
    if (!versus)
        return;
    buffer_add(out, "\n");
    add_one(out, versus);
    const json_t *difference = json_object_get(summary, "difference");
    buffer_print(out, "\nOn the same seeds, %s scores %+.0f against %s, standard error %.0f\n",
                 json_text_at(summary, "player"), json_real_at(difference, "mean"),
                 json_text_at(versus, "player"), json_real_at(difference, "standard_error"));
}
