#include "kit/teaching/hint_text.h"

#include "kit/base/text.h"

#include <inttypes.h>

static bool on_scale(const json_t *hint, const char *scale) {
    return str_equal(json_text_at(hint, "scale"), scale);
}

int chance_percent(double chance) {
    return chance >= 1 ? 100 : chance > 0 ? CLAMP((int)(100 * chance + 0.5), 1, 99) : 0;
}

static void add_cost(buffer *out, const json_t *move, double points) {
    if (points > 0)
        buffer_print(out, " (%.0f %s worse", points, points == 1 ? "point" : "points");
    else
        buffer_add(out, " (as good");
    if (json_object_get(move, "chance"))
        buffer_print(out, ", %d%%", chance_percent(json_real_at(move, "chance")));
    buffer_add(out, ")");
}

size_t hint_shown(const json_t *hint) {
    size_t count = MIN(json_array_size(json_object_get(hint, "moves")), PARLOR_MAX_MOVES);
    int64_t shown = json_number_at(hint, "shown");
    return shown > 0 ? MIN((size_t)shown, count) : count;
}

void hint_add_best(buffer *out, const json_t *hint) {
    buffer_print(out,
                 json_flag_at(hint, "unsure") ? "The coach is unsure, and guesses %.16s"
                                              : "Best: %.16s",
                 json_text_at(hint, "move"));
    const json_t *best = json_array_get(json_object_get(hint, "moves"), 0);
    if (json_number_at(hint, "goal"))
        buffer_print(out, " (%d%% to reach %" PRId64 ")",
                     chance_percent(json_real_at(best, "chance")), json_number_at(hint, "goal"));
}

void hint_add_text(buffer *out, const json_t *hint) {
    const json_t *moves = json_object_get(hint, "moves");
    buffer text = {0};
    hint_add_best(&text, hint);
    for (size_t i = 0; !json_flag_at(hint, "unsure") && i < hint_shown(hint); i++) {
        const json_t *move = json_array_get(moves, i);
        double value = json_real_at(move, "value");
        if (i)
            buffer_print(&text, "%s %.16s", i == 1 ? ". Then" : ",", json_text_at(move, "move"));
        if (on_scale(hint, "exact"))
            buffer_print(&text, " (%.8s)", json_text_at(move, "outcome"));
        else if (on_scale(hint, "chances"))
            buffer_print(&text, " (%.0f%%)", 100 * value);
        else if (on_scale(hint, "points") && i)
            add_cost(&text, move, json_real_at(json_array_get(moves, 0), "value") - value);
    }
    buffer_add(&text, ".");
    text_add_safely(out, buffer_text(&text), false);
    buffer_free(&text);
}
