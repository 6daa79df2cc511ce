#include "kit/teaching/progress_text.h"

#include "kit/base/days.h"
#include "kit/base/text.h"
#include "kit/teaching/bars.h"

#include <inttypes.h>
#include <math.h>

enum { CHART_ROWS = 5, MOST_BARS = 128, WEEKS_LISTED = 8, WEEKS_TOLD = 2, WORDY = 72 };

static bool is_for_two(const json_t *row) {
    return json_object_get(row, "wins") != NULL;
}

static double value_at(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? CLAMP(json_number_value(value), -1e15, 1e15) : (double)NAN;
}

/* What a week's first graph shows: the mean score, or the percentage won with a draw as half. */
static double result_of(const json_t *week) {
    if (!is_for_two(week))
        return value_at(week, "mean_score");
    return 100 * (value_at(week, "wins") + value_at(week, "draws") / 2) /
           fmax(value_at(week, "games"), 1);
}

static double accuracy_of(const json_t *object) {
    return value_at(object, "accuracy");
}

static double score_of(const json_t *game) {
    return value_at(game, "score");
}

void progress_add_title(buffer *out, const json_t *row) {
    text_add_safely(out, json_text_at(row, "name"), false);
    buffer_add(out, json_flag_at(row, "account") ? " (account): " : ": ");
    text_add_safely(out, json_text_at(row, "title"), false);
    buffer options = {0};
    json_describe_options(&options, json_object_get(row, "options"));
    buffer_print(out, "%s%s", options.length ? ", " : "", buffer_text(&options));
    buffer_free(&options);
}

static void add_figures(buffer *out, const json_t *row) {
    int64_t games = json_number_at(row, "games");
    buffer_print(out, "%" PRId64 " %s", games, games == 1 ? "game" : "games");
    if (is_for_two(row))
        buffer_print(out, ", %" PRId64 " won, %" PRId64 " drawn, %" PRId64 " lost",
                     json_number_at(row, "wins"), json_number_at(row, "draws"),
                     json_number_at(row, "losses"));
    else if (!isnan(result_of(row)))
        buffer_print(out, ", mean score %.0f, best %" PRId64, result_of(row),
                     json_number_at(row, "best"));
    if (!isnan(accuracy_of(row)))
        buffer_print(out, ", accuracy %.1f", accuracy_of(row));
    buffer_add(out, ".\n");
    if (*json_text_at(row, "mistake")) {
        buffer_add(out, "The commonest mistake is ");
        text_add_safely(out, json_text_at(row, "mistake"), false);
        buffer_add(out, ".\n");
    }
    int64_t waiting = json_number_at(row, "unreviewed");
    if (waiting)
        buffer_print(out, "%" PRId64 " %s yet to be reviewed.\n", waiting,
                     waiting == 1 ? "game has" : "games have");
}

static bool has_any(const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i]))
            return true;
    return false;
}

typedef struct page {
    buffer *out;
    int columns;
    bool unicode;
} page;

static void add_chart(const page *p, const char *heading, const bar_chart *chart) {
    if (chart->count < 2 || !has_any(chart->values, chart->count))
        return;
    buffer_print(p->out, "\n%s:\n", heading);
    bars_add_upright(p->out, chart, p->columns, CHART_ROWS, p->unicode);
}

static int64_t week_number(const json_t *week) {
    int day = day_parse(json_text_at(week, "week"));
    return day ? day_begins(day) / DAY_MS / 7 : 0;
}

/* A week without games is a gap. */
static void add_weekly_chart(const page *p, const char *heading, const json_t *weeks,
                             double (*measure)(const json_t *), double top) {
    size_t count = json_array_size(weeks);
    int64_t room = (int64_t)MIN(bars_room(p->columns), MOST_BARS);
    int64_t last = week_number(json_array_get(weeks, count - 1)), span = 0;
    double values[MOST_BARS];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = NAN;
    for (size_t i = 0; i < count; i++) {
        int64_t back = last - week_number(json_array_get(weeks, i));
        if (back < 0 || back >= room)
            continue;
        values[MOST_BARS - 1 - back] = measure(json_array_get(weeks, i));
        span = MAX(span, back + 1);
    }
    char first[DAY_TEXT], latest[DAY_TEXT];
    day_write(day_monday(day_of(((last - span + 1) * 7 + 4) * DAY_MS)), first);
    day_write(day_monday(day_of((last * 7 + 4) * DAY_MS)), latest);
    add_chart(p, heading,
              &(bar_chart){values + MOST_BARS - span, (size_t)span, top, first, latest});
}

static void add_recent_chart(const page *p, const char *heading, const json_t *recent,
                             double (*measure)(const json_t *), double top) {
    double values[MOST_BARS];
    size_t all = json_array_size(recent), count = MIN(all, MOST_BARS);
    for (size_t i = 0; i < count; i++)
        values[i] = measure(json_array_get(recent, all - count + i));
    add_chart(p, heading, &(bar_chart){values, count, top, "earlier", "latest"});
}

/* Shares, or counts that are drawn against the first and highest. */
static void add_levels(const page *p, const char *heading, json_t *entries, bool are_shares) {
    const char *name;
    json_t *value;
    int width = 0;
    double whole = are_shares;
    json_object_foreach (entries, name, value) {
        width = CLAMP(text_width(name), width, 24);
        whole = fmax(whole, json_number_value(value));
    }
    if (json_object_size(entries))
        buffer_print(p->out, "\n%s:\n", heading);
    json_object_foreach (entries, name, value) {
        buffer label = {0};
        double amount = CLAMP(json_number_value(value), 0, 1e9);
        text_add_safely(&label, name, false);
        text_add_padded(p->out, buffer_text(&label),
                        are_shares ? -MAX(width, BARS_MARGIN - 2) : -width - 1);
        buffer_print(p->out, are_shares ? " %3.0f%% " : " %4.0f ",
                     are_shares ? 100 * amount : amount);
        bars_add_level(p->out, amount / fmax(whole, 1e-9), CLAMP(p->columns - width - 12, 1, 40),
                       p->unicode);
        buffer_free(&label);
    }
}

/* Of the milestones that every game has reached, only the last is worth showing; and of those that
 * none has, none. Release it. */
static json_t *reach_in(const json_t *row) {
    json_t *shown = json_object(), *share;
    const char *milestone;
    json_object_foreach (json_object_get(row, "reach"), milestone, share) {
        if (json_number_value(share) >= 1)
            json_object_clear(shown);
        if (json_number_value(share) > 0)
            json_object_set(shown, milestone, share);
    }
    return shown;
}

static void add_cell(buffer *out, int width, int decimals, double value) {
    if (isnan(value))
        buffer_print(out, " %*s", width, "-");
    else
        buffer_print(out, " %*.*f", width, decimals, value);
}

static void add_weeks(const page *p, const json_t *row) {
    const json_t *weeks = json_object_get(row, "weeks");
    bool wordy = p->columns >= WORDY, for_two = is_for_two(row);
    buffer_print(p->out, "\nThe latest weeks:\nMonday     Games %s Accuracy%s\n",
                 for_two ? "  Won Drawn  Lost" : "    Mean     Best",
                 wordy ? "  Commonest mistake" : "");
    for (size_t count = json_array_size(weeks), i = count;
         i-- > count - MIN(count, WEEKS_LISTED);) {
        const json_t *week = json_array_get(weeks, i);
        char day[DAY_TEXT];
        day_write(day_parse(json_text_at(week, "week")), day);
        buffer_add(p->out, day);
        add_cell(p->out, 5, 0, value_at(week, "games"));
        add_cell(p->out, for_two ? 5 : 8, 0, value_at(week, for_two ? "wins" : "mean_score"));
        add_cell(p->out, for_two ? 5 : 8, 0, value_at(week, for_two ? "draws" : "best"));
        if (for_two)
            add_cell(p->out, 5, 0, value_at(week, "losses"));
        add_cell(p->out, 8, 1, accuracy_of(week));
        buffer_add(p->out, wordy && *json_text_at(week, "mistake") ? "  " : "");
        text_add_safely(p->out, wordy ? json_text_at(week, "mistake") : "", false);
        buffer_add(p->out, "\n");
    }
}

static void add_records(buffer *out, const json_t *records, bool as_table) {
    buffer_add(out, as_table && json_array_size(records) ? "\nRecords:\n" : "");
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        int decimals = json_is_real(json_object_get(record, "value"));
        char day[DAY_TEXT];
        day_write(day_of(json_number_at(record, "time")), day);
        buffer line = {0};
        buffer_print(&line, as_table ? "%-18.40s %9.*f  %s" : "%.40s: %.*f, on %s.",
                     json_text_at(record, "record"), decimals, value_at(record, "value"), day);
        if (as_table && *json_text_at(record, "id"))
            buffer_print(&line, "  %.32s", json_text_at(record, "id"));
        text_add_safely(out, buffer_text(&line), false);
        buffer_add(out, "\n");
        buffer_free(&line);
    }
}

void progress_add_page(buffer *out, const json_t *row, int columns, bool unicode) {
    const page p = {out, columns, unicode};
    const json_t *weeks = json_object_get(row, "weeks"), *recent = json_object_get(row, "recent");
    add_figures(out, row);
    add_weekly_chart(
        &p, is_for_two(row) ? "Percentage won by week, with a draw as half" : "Mean score by week",
        weeks, result_of, is_for_two(row) ? 100 : 0);
    add_weekly_chart(&p, "Accuracy by week", weeks, accuracy_of, 100);
    add_recent_chart(&p, "Scores of the latest games", recent, score_of, 0);
    add_recent_chart(&p, "Accuracy of the latest games", recent, accuracy_of, 100);
    json_t *reach = reach_in(row);
    add_levels(&p, "Games that reached", reach, true);
    json_decref(reach);
    add_levels(&p, "Mistakes and inaccuracies", json_object_get(row, "mistakes"), false);
    add_weeks(&p, row);
    add_records(out, json_object_get(row, "records"), true);
}

static void add_reach(buffer *out, const json_t *row) {
    json_t *reach = reach_in(row);
    const char *milestone, *before = "Reached: ";
    json_t *share;
    json_object_foreach (reach, milestone, share) {
        buffer_add(out, before);
        text_add_safely(out, milestone, false);
        buffer_print(out, " in %.0f%%", 100 * CLAMP(json_number_value(share), 0, 1));
        before = ", ";
    }
    buffer_add(out, json_object_size(reach) ? ".\n" : "");
    json_decref(reach);
}

void progress_add_sentences(buffer *out, const json_t *rows) {
    buffer text = {0};
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i), *weeks = json_object_get(row, "weeks");
        progress_add_title(&text, row);
        buffer_add(&text, ".\n");
        add_figures(&text, row);
        add_reach(&text, row);
        size_t count = json_array_size(weeks);
        for (size_t back = 1; count > 1 && back <= WEEKS_TOLD; back++) {
            const json_t *week = json_array_get(weeks, count - back);
            buffer_add(&text, "In the week of ");
            text_add_safely(&text, json_text_at(week, "week"), false);
            buffer_add(&text, ": ");
            add_figures(&text, week);
        }
        add_records(&text, json_object_get(row, "records"), false);
    }
    if (text.length)
        buffer_append(out, buffer_text(&text), text.length - 1);
    else
        buffer_add(out, "No finished games yet. Practice does not count.");
    buffer_free(&text);
}
