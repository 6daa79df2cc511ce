#include "kit/present/advice.h"

#include "kit/base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { SCALE_WIDTH = ADVICE_GRAPH_MARGIN - 2, GRAPH_ROWS = 8, MOST_LISTED = 12 };

static const json_t *move_at(const json_t *game, size_t index) {
    return json_array_get(json_object_get(game, "moves"), index);
}

static size_t move_count(const json_t *game) {
    return json_array_size(json_object_get(game, "moves"));
}

static bool on_scale(const json_t *object, const char *scale) {
    return str_equal(json_text_at(object, "scale"), scale);
}

static void add_cost(buffer *out, double points) {
    if (points > 0)
        buffer_print(out, " (%.0f %s worse)", points, points == 1 ? "point" : "points");
    else
        buffer_add(out, " (as good)");
}

void advice_add_hint(buffer *out, const json_t *hint) {
    buffer text = {0};
    buffer_print(&text, "Best: %.16s", json_text_at(hint, "move"));
    for (size_t i = 0; i < MIN(move_count(hint), PARLOR_MAX_MOVES); i++) {
        const json_t *move = move_at(hint, i);
        double value = json_real_at(move, "value");
        if (i)
            buffer_print(&text, "%s %.16s", i == 1 ? ". Then" : ",", json_text_at(move, "move"));
        if (on_scale(hint, "exact"))
            buffer_print(&text, " (%.8s)", json_text_at(move, "outcome"));
        else if (on_scale(hint, "chances"))
            buffer_print(&text, " (%.0f%%)", 100 * value);
        else if (on_scale(hint, "points") && i)
            add_cost(&text, json_real_at(move_at(hint, 0), "value") - value);
    }
    buffer_add(&text, ".");
    text_add_safely(out, buffer_text(&text), false);
    buffer_free(&text);
}

static void add_count(buffer *out, const char *before, int64_t count, const char *one,
                      const char *many) {
    buffer_print(out, "%s%" PRId64 " %s", before, count, count == 1 ? one : many);
}

static void add_summary(buffer *out, const json_t *game) {
    const json_t *players = json_object_get(game, "players");
    buffer_add(out, "Accuracy:");
    for (size_t i = 0; i < json_array_size(players); i++) {
        buffer_add(out, i ? ", " : " ");
        text_add_safely(out, json_text_at(json_array_get(players, i), "name"), false);
        buffer_print(out, " %.1f", json_real_at(json_array_get(players, i), "accuracy"));
    }
    add_count(out, ", over ", (int64_t)move_count(game), "move", "moves");
    const json_t *marks = json_object_get(game, "marks");
    add_count(out, "\n", json_number_at(marks, "blunder"), "blunder", "blunders");
    if (!on_scale(game, "exact")) {
        add_count(out, ", ", json_number_at(marks, "mistake"), "mistake", "mistakes");
        add_count(out, ", ", json_number_at(marks, "inaccuracy"), "inaccuracy", "inaccuracies");
    }
    if (on_scale(game, "points"))
        add_count(out, "; bad luck ", json_number_at(game, "unlucky"), "time", "times");
}

advice_sign advice_sign_at(const json_t *game, size_t index) {
    const json_t *move = move_at(game, index);
    const char *mark = json_text_at(move, "mark");
    if (str_equal(mark, "blunder") || str_equal(mark, "mistake"))
        return str_equal(mark, "blunder") ? SIGN_BLUNDER : SIGN_MISTAKE;
    return json_is_true(json_object_get(move, "unlucky")) ? SIGN_UNLUCKY : SIGN_NONE;
}

bool advice_is_turning_point(const json_t *game, size_t index) {
    return json_equal(json_object_get(move_at(game, index), "seq"),
                      json_object_get(game, "turning_point"));
}

static bool is_notable(const json_t *game, size_t index) {
    return advice_sign_at(game, index) != SIGN_NONE;
}

typedef struct column {
    double value; /* the lowest of its moves: it is the dips that matter */
    char sign;
} column;

static column column_at(const json_t *game, size_t index, size_t columns) {
    size_t first = index * move_count(game) / columns;
    size_t end = MAX((index + 1) * move_count(game) / columns, first + 1);
    column c = {INFINITY, SIGN_NONE};
    for (size_t i = first; i < end; i++) {
        char sign = (char)advice_sign_at(game, i);
        c.value = fmin(c.value, json_real_at(move_at(game, i), "outlook"));
        if (c.sign != SIGN_BLUNDER && sign != SIGN_NONE &&
            (c.sign != SIGN_MISTAKE || sign == SIGN_BLUNDER))
            c.sign = sign;
    }
    return c;
}

static void add_scale(buffer *out, const json_t *game, double value, bool top, bool labelled) {
    char label[32] = "";
    if (labelled && (on_scale(game, "exact") || on_scale(game, "chances")))
        PRINT(label, "1st %s", top ? "wins" : "loses");
    else if (labelled)
        PRINT(label, "%.0f", value);
    buffer_print(out, "%*.*s |", SCALE_WIDTH, SCALE_WIDTH, label);
}

static size_t graph_width(const json_t *game, int columns) {
    return MIN((size_t)MAX(columns - ADVICE_GRAPH_MARGIN, 1), move_count(game) * 4);
}

int advice_graph_column(const json_t *game, int columns, size_t index) {
    size_t width = graph_width(game, columns);
    return ADVICE_GRAPH_MARGIN + (int)(((index + 1) * width - 1) / move_count(game));
}

void advice_add_graph(buffer *out, const json_t *game, int columns, int rows, bool unicode) {
    static const char *const eighths[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    size_t width = graph_width(game, columns);
    column *bars = mem_alloc(width, sizeof *bars);
    double low = on_scale(game, "exact") ? -1 : 0;
    double high = 1;
    for (size_t i = 0; i < width; i++) {
        bars[i] = column_at(game, i, width);
        high = MAX(high, bars[i].value);
    }
    for (int row = rows; width && row-- > 0;) {
        add_scale(out, game, row ? high : low, row > 0, !row || row == rows - 1);
        for (size_t i = 0; i < width; i++) {
            double filled = ((bars[i].value - low) / (high - low) * rows - row) * 8 + 0.5;
            int part = (int)CLAMP(filled, row ? 0 : 1, 8);
            buffer_add(out, unicode ? eighths[part] : part > 5 ? "#" : part ? "_" : " ");
        }
        buffer_add(out, "\n");
    }
    buffer_print(out, "%*s", ADVICE_GRAPH_MARGIN, "");
    for (size_t i = 0; i < width; i++)
        buffer_append(out, &bars[i].sign, 1);
    free(bars);
}

void advice_add_move(buffer *out, const json_t *game, size_t index) {
    const json_t *move = move_at(game, index);
    const char *mark = json_text_at(move, "mark");
    buffer text = {0};
    buffer_print(&text, "Move %zu, %.16s: ", index + 1, json_text_at(move, "move"));
    if (str_equal(mark, "ok"))
        buffer_add(&text, "sound");
    else
        buffer_print(&text, "%s %.16s; %.16s was better",
                     str_equal(mark, "inaccuracy") ? "an" : "a", mark, json_text_at(move, "best"));
    if (!str_equal(mark, "ok") && on_scale(game, "points"))
        buffer_print(&text, " by %.0f", json_real_at(move, "loss"));
    if (json_is_true(json_object_get(move, "unlucky")))
        buffer_print(&text, "; bad luck cost %.0f", -json_real_at(move, "luck"));
    if (advice_is_turning_point(game, index))
        buffer_add(&text, " (the turning point)");
    text_add_safely(out, buffer_text(&text), false);
    buffer_free(&text);
}

static double cost_of(const json_t *game, size_t index) {
    const json_t *move = move_at(game, index);
    if (advice_is_turning_point(game, index))
        return INFINITY;
    return fmax(json_real_at(move, "loss"), -json_real_at(move, "luck"));
}

static int by_cost(const void *a, const void *b) {
    return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

static void add_costliest(buffer *out, const json_t *game) {
    double *costs = mem_alloc(move_count(game), sizeof *costs);
    size_t count = 0;
    for (size_t i = 0; i < move_count(game); i++)
        if (is_notable(game, i))
            costs[count++] = cost_of(game, i);
    qsort(costs, count, sizeof *costs, by_cost);
    double least = count > MOST_LISTED ? costs[MOST_LISTED - 1] : -INFINITY;
    for (size_t i = 0; i < move_count(game); i++)
        if (is_notable(game, i) && cost_of(game, i) >= least) {
            buffer_add(out, "\n");
            advice_add_move(out, game, i);
        }
    free(costs);
}

void advice_add_review(buffer *out, const json_t *game, int columns, bool unicode) {
    add_summary(out, game);
    if (columns && move_count(game)) {
        buffer_add(out, "\n\n");
        advice_add_graph(out, game, columns, on_scale(game, "exact") ? 2 : GRAPH_ROWS, unicode);
        buffer_add(out, "\n");
    }
    add_costliest(out, game);
}
