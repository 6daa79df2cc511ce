/* A tournament's standings and crosstable, as text and as CSV. */
#include "arena/report.h"

#include "kit/base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { BAR_WIDTH = 13, CROSS_COLUMNS = 12 };

typedef struct layout {
    const json_t *standings;
    size_t count;
    bool for_two;
    int name_width, decimals;
    double lowest, highest; /* the ends of the bars' axis */
} layout;

static double end_of_bar(const json_t *entry, int side) {
    return json_real_at(entry, "mean_score") + 2 * side * json_real_at(entry, "standard_error");
}

static layout layout_of(const json_t *summary) {
    const json_t *standings = json_object_get(summary, "standings");
    layout l = {.standings = standings,
                .count = json_array_size(standings),
                .for_two = json_object_get(json_array_get(standings, 0), "wins"),
                .name_width = (int)strlen("Entrant"),
                .lowest = INFINITY,
                .highest = -INFINITY};
    for (size_t i = 0; i < l.count; i++) {
        const json_t *entry = json_array_get(standings, i);
        l.name_width = MAX(l.name_width, text_width(json_text_at(entry, "name")));
        l.lowest = fmin(l.lowest, end_of_bar(entry, -1));
        l.highest = fmax(l.highest, end_of_bar(entry, 1));
    }
    l.decimals = l.highest < 10 ? 3 : 0;
    return l;
}

static size_t column_of(const layout *l, double value) {
    return (size_t)lround((value - l->lowest) / MAX(l->highest - l->lowest, 1e-9) *
                          (BAR_WIDTH - 1));
}

static void add_bar(buffer *out, const layout *l, const json_t *entry) {
    char bar[BAR_WIDTH + 1] = "";
    size_t from = column_of(l, end_of_bar(entry, -1));
    memset(bar, ' ', BAR_WIDTH);
    memset(bar + from, '-', column_of(l, end_of_bar(entry, 1)) - from + 1);
    bar[column_of(l, end_of_bar(entry, 0))] = 'o';
    buffer_print(out, " |%s| ", bar);
}

/* As "2, 4-6". */
static void add_ranges(buffer *out, const json_t *numbers) {
    size_t count = json_array_size(numbers);
    for (size_t first = 0, end; first < count; first = end) {
        json_int_t from = json_integer_value(json_array_get(numbers, first));
        for (end = first + 1;
             json_integer_value(json_array_get(numbers, end)) == from + (json_int_t)(end - first);)
            end++;
        buffer_print(out, "%s%lld", first ? ", " : "", from);
        if (end - first > 1)
            buffer_print(out, "-%lld", from + (json_int_t)(end - first) - 1);
    }
    buffer_add(out, count ? "" : "none");
}

/* Without a row, the heading. */
static void add_lead(buffer *out, const layout *l, size_t row) {
    if (row)
        buffer_print(out, "%3zu ", row);
    else
        buffer_add(out, "    ");
    text_add_padded(out,
                    row ? json_text_at(json_array_get(l->standings, row - 1), "name") : "Entrant",
                    l->name_width);
}

static void add_standings(buffer *out, const layout *l) {
    add_lead(out, l, 0);
    buffer_print(out, " %7s %6s %*s %6s %14s  Ahead of\n", "Mean", "Error", BAR_WIDTH + 2, "",
                 "Rating", l->for_two ? "Won-drawn-lost" : "Forfeits");
    for (size_t i = 0; i < l->count; i++) {
        const json_t *e = json_array_get(l->standings, i);
        char tally[64];
        if (l->for_two)
            PRINT(tally, "%" PRId64 "-%" PRId64 "-%" PRId64, json_number_at(e, "wins"),
                  json_number_at(e, "draws"), json_number_at(e, "losses"));
        else
            PRINT(tally, "%" PRId64, json_number_at(e, "forfeits"));
        add_lead(out, l, i + 1);
        buffer_print(out, " %7.*f %6.*f", l->decimals, json_real_at(e, "mean_score"), l->decimals,
                     json_real_at(e, "standard_error"));
        add_bar(out, l, e);
        buffer_print(out, "%6" PRId64 " %14s  ", json_number_at(e, "rating"), tally);
        add_ranges(out, json_object_get(e, "ahead_of"));
        buffer_add(out, "\n");
    }
    buffer_add(out,
               "\nA bar reaches two standard errors each way. \"Ahead of\" lists the real gaps;\n"
               "these games cannot tell the other pairs apart.\n");
}

static void add_crosstable(buffer *out, const layout *l, const json_t *rows, size_t first) {
    for (size_t row = 0; row <= l->count; row++) {
        buffer_add(out, "\n");
        add_lead(out, l, row);
        for (size_t column = first; column < MIN(first + CROSS_COLUMNS, l->count); column++) {
            const json_t *share = json_array_get(json_array_get(rows, row - 1), column);
            if (!row)
                buffer_print(out, " %4zu", column + 1);
            else if (json_is_real(share))
                buffer_print(out, " %3.0f%%", 100 * json_real_value(share));
            else
                buffer_add(out, "    .");
        }
    }
    buffer_add(out, "\n");
}

void report_add_tables(buffer *out, const json_t *summary) {
    layout l = layout_of(summary);
    add_standings(out, &l);
    buffer_add(out, l.for_two ? "\nEach row's share of the points against each column:\n"
                              : "\nThe share of seeds on which each row outscored each column:\n");
    for (size_t first = 0; first < l.count; first += CROSS_COLUMNS)
        add_crosstable(out, &l, json_object_get(summary, "crosstable"), first);
}

/* Quotation marks do not stop a spreadsheet from reading a formula, a number, a truth or a date.
 * The byte 0xEF begins the full-width signs, which some take for the plain ones. */
static bool is_safely_text(const char *name) {
    char start[4];
    PRINT(start, "%s", name);
    unsigned char first = (unsigned char)*name;
    bool is_letter = first < 0x80 ? isalpha(first) : first > 0xC2 && first != 0xE2 && first != 0xEF;
    bool is_date = choice_has("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", start) &&
                   strpbrk(name, "0123456789");
    return is_letter && !is_date && !choice_has("true|false", name);
}

static void add_csv_name(buffer *out, const char *prefix, const char *name) {
    buffer_print(out, ",\"%s", *prefix || is_safely_text(name) ? prefix : "'");
    for (; *name; name++)
        buffer_append(out, *name == '"' ? "\"\"" : name, 1 + (*name == '"'));
    buffer_add(out, "\"");
}

static void add_csv_number(buffer *out, const json_t *number) {
    buffer_add(out, ",");
    if (json_is_number(number))
        buffer_print(out, "%.10g", json_number_value(number));
}

void report_add_csv(buffer *out, const json_t *summary) {
    static const char *const keys[] = {"games",  "mean_score",   "standard_error",
                                       "rating", "rating_error", "forfeits",
                                       "wins",   "draws",        "losses"};
    layout l = layout_of(summary);
    size_t key_count = COUNT_OF(keys) - (l.for_two ? 0 : 3);
    buffer_add(out, "place,name");
    for (size_t k = 0; k < key_count; k++)
        buffer_print(out, ",%s", keys[k]);
    buffer_add(out, ",ahead_of_count");
    for (size_t i = 0; i < l.count; i++)
        add_csv_name(out, "vs ", json_text_at(json_array_get(l.standings, i), "name"));
    for (size_t i = 0; i < l.count; i++) {
        const json_t *entry = json_array_get(l.standings, i);
        buffer_print(out, "\r\n%" PRId64, json_number_at(entry, "place"));
        add_csv_name(out, "", json_text_at(entry, "name"));
        for (size_t k = 0; k < key_count; k++)
            add_csv_number(out, json_object_get(entry, keys[k]));
        buffer_print(out, ",%zu", json_array_size(json_object_get(entry, "ahead_of")));
        for (size_t j = 0; j < l.count; j++)
            add_csv_number(
                out, json_array_get(json_array_get(json_object_get(summary, "crosstable"), i), j));
    }
    buffer_add(out, "\r\n");
}
