#include "arena/report.h"

#include <inttypes.h>

enum { LONGEST_BAR = 40, FORFEITS_SHOWN = 10, RATES_SHOWN = 6 };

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

static void add_forfeit(buffer *out, const json_t *f) {
    buffer_print(out, "game %" PRId64 "%s%s (seed %s): %s\n", json_number_at(f, "game"),
                 json_object_get(f, "opponent") ? " against " : "", json_text_at(f, "opponent"),
                 json_text_at(f, "seed"), json_text_at(f, "reason"));
}

static void add_cut_short(buffer *out, const json_t *s) {
    int64_t count = json_number_at(s, "cut_short");
    if (count)
        buffer_print(out, "  %" PRId64 " %s stopped at --max-moves\n", count,
                     count == 1 ? "game was" : "games were");
}

static void add_forfeits(buffer *out, const json_t *forfeits) {
    size_t count = json_array_size(forfeits);
    for (size_t i = 0; i < MIN(count, FORFEITS_SHOWN); i++) {
        buffer_print(out, "  %s forfeited ", json_text_at(json_array_get(forfeits, i), "player"));
        add_forfeit(out, json_array_get(forfeits, i));
    }
    if (count > FORFEITS_SHOWN)
        buffer_print(out, "  and %zu more forfeit%s\n", count - FORFEITS_SHOWN,
                     count == FORFEITS_SHOWN + 1 ? "" : "s");
}

static void add_forfeits_of(buffer *out, const json_t *entry, const json_t *forfeits) {
    const char *name = json_text_at(entry, "name");
    int64_t count = json_number_at(entry, "forfeits");
    if (!count)
        return;
    size_t first = 0;
    while (!str_equal(json_text_at(json_array_get(forfeits, first), "player"), name))
        first++;
    buffer_print(out, "  %s forfeited %" PRId64 " game%s, first\n    ", name, count,
                 count == 1 ? "" : "s");
    add_forfeit(out, json_array_get(forfeits, first));
}

/* Where a game is only won or lost, the mean is a fraction. */
static int decimals_for(const json_t *s) {
    double mean = json_real_at(s, "mean_score");
    return json_object_get(s, "opponent") || (mean > 0 && mean < 1) ? 3 : 0;
}

static void add_one(buffer *out, json_t *s) {
    bool duel = json_object_get(s, "opponent") != NULL;
    buffer_print(out, "%s%s%s: %" PRId64 " game%s of %s from seed %s\n", json_text_at(s, "player"),
                 duel ? " against " : "", json_text_at(s, "opponent"), json_number_at(s, "games"),
                 json_number_at(s, "games") == 1 ? "" : "s", json_text_at(s, "game"),
                 json_text_at(s, "seed"));
    if (duel)
        buffer_print(out, "  %" PRId64 " won, %" PRId64 " drawn, %" PRId64 " lost\n",
                     json_number_at(s, "wins"), json_number_at(s, "draws"),
                     json_number_at(s, "losses"));
    buffer_print(out, "  mean score %.*f, standard error %.*f\n", decimals_for(s),
                 json_real_at(s, "mean_score"), decimals_for(s), json_real_at(s, "standard_error"));
    buffer_print(out, "  %.0f moves a second", json_real_at(s, "moves_per_second"));
    if (json_object_get(s, "moves_per_core_second"))
        buffer_print(out, " (%.0f a core)", json_real_at(s, "moves_per_core_second"));
    buffer_add(out, "\n");
    add_reach(out, json_object_get(s, "reach"));
    add_histogram(out, json_object_get(s, "histogram"));
    add_cut_short(out, s);
    add_forfeits(out, json_object_get(s, "forfeits"));
}

static void add_tournament(buffer *out, const json_t *s) {
    const json_t *standings = json_object_get(s, "standings");
    const json_t *first = json_array_get(standings, 0), *forfeits = json_object_get(s, "forfeits");
    buffer_print(out, "%zu entrants: %" PRId64 " games of %s from seed %s, ",
                 json_array_size(standings), json_number_at(s, "played"), json_text_at(s, "game"),
                 json_text_at(s, "seed"));
    if (json_flag_at(s, "interrupted"))
        buffer_print(out, "interrupted\nThe standings count the rounds that all had played.\n\n");
    else
        buffer_print(out, "%" PRId64 " for each%s\n\n", json_number_at(s, "games"),
                     json_object_get(first, "wins") ? " pair" : "");
    report_add_tables(out, s);
    buffer_add(out, json_array_size(forfeits) ? "\nForfeits, all of which --json lists:\n" : "");
    for (size_t i = 0; i < json_array_size(standings); i++)
        add_forfeits_of(out, json_array_get(standings, i), forfeits);
    add_cut_short(out, s);
}

void report_add_text(buffer *out, json_t *summary) {
    if (!json_object_get(summary, "player")) {
        add_tournament(out, summary);
        return;
    }
    add_one(out, summary);
    json_t *versus = json_object_get(summary, "versus");
    const json_t *difference = json_object_get(summary, "difference");
    if (versus) {
        buffer_add(out, "\n");
        add_one(out, versus);
        int decimals = MAX(decimals_for(summary), decimals_for(versus));
        buffer_print(out, "\nOn the same seeds, %s scores %+.*f against %s, standard error %.*f\n",
                     json_text_at(summary, "player"), decimals, json_real_at(difference, "mean"),
                     json_text_at(versus, "player"), decimals,
                     json_real_at(difference, "standard_error"));
    }
    const json_t *gap = json_array_get(json_object_get(summary, "gaps"), 0);
    if (json_flag_at(gap, "real"))
        buffer_print(out, "The gap is real: %s is ahead.\n", json_text_at(gap, "ahead"));
    else if (gap)
        buffer_add(out, "These games cannot tell the two apart.\n");
}
