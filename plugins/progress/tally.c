#include "tally.h"

#include "kit/base/days.h"
#include "kit/teaching/reach.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A shorter game is too easy to play well. */
enum { MOVES_FOR_A_RECORD = 100, MOST_KINDS = 32 };

static json_t *in_tenths(double value) {
    return isnan(value) ? json_null() : json_real(round(value * 10) / 10);
}

/* The ledger has only the last milestone. Where that is a power of two, as a tile is, the game has
 * passed each lower one. */
static void count_milestone(json_t *ended, int64_t milestone) {
    char key[24];
    PRINT(key, "%" PRId64, milestone);
    json_t *count = json_object_get(ended, key);
    if (count) {
        json_integer_set(count, json_integer_value(count) + 1);
        return;
    }
    if (milestone > 0)
        json_put(ended, key, json_integer(1));
    for (int64_t lower = milestone / 2; lower > 1 && !(milestone & (milestone - 1)); lower /= 2) {
        PRINT(key, "%" PRId64, lower);
        if (!json_object_get(ended, key))
            json_put(ended, key, json_integer(0));
    }
}

static void put_scores(json_t *into, const outing *games, size_t count, const facts *f) {
    json_t *ended = json_object();
    double total = 0;
    int64_t best = INT64_MIN;
    for (const outing *o = games; o < games + count; o++) {
        total += (double)o->score;
        best = MAX(best, o->score);
        count_milestone(ended, o->milestone);
    }
    json_put(into, "mean_score", f->scored ? json_real(total / (double)count) : json_null());
    json_put(into, "best", f->scored ? json_integer(best) : json_null());
    json_put(into, "reach", reach_of(ended, count, f->goal));
    json_decref(ended);
}

static void put_results(json_t *into, const outing *games, size_t count) {
    json_int_t totals[PARLOR_COUNTS_AS_LOSS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        totals[games[i].outcome]++;
    json_put(into, "wins", json_integer(totals[PARLOR_COUNTS_AS_WIN]));
    json_put(into, "draws", json_integer(totals[PARLOR_COUNTS_AS_DRAW]));
    json_put(into, "losses", json_integer(totals[PARLOR_COUNTS_AS_LOSS]));
}

typedef struct kind {
    const char *name; /* ends at a newline */
    size_t length;
    int64_t count;
} kind;

static size_t add_kinds(const char *lines, kind kinds[MOST_KINDS], size_t known) {
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1) {
        char *name;
        long count = strtol(lines, &name, 10);
        if (*name++ != ' ' || name >= end)
            continue;
        size_t length = (size_t)(end - name), i = 0;
        while (i < known && (kinds[i].length != length || memcmp(kinds[i].name, name, length) != 0))
            i++;
        if (i == known && known < MOST_KINDS)
            kinds[known++] = (kind){name, length, 0};
        if (i < known)
            kinds[i].count += CLAMP(count, 0, INT32_MAX);
    }
    return known;
}

static int commonest_first(const void *a, const void *b) {
    const kind *first = a, *second = b;
    return first->count != second->count ? (first->count < second->count) * 2 - 1
                                         : strcmp(first->name, second->name);
}

static void put_mistakes(json_t *into, const outing *games, size_t count, const facts *f,
                         bool in_full) {
    kind kinds[MOST_KINDS];
    size_t known = 0;
    for (size_t i = 0; i < count; i++)
        known = add_kinds(f->mistakes + games[i].mistakes, kinds, known);
    qsort(kinds, known, sizeof *kinds, commonest_first);
    json_t *all = json_object();
    for (size_t i = 0; i < known; i++)
        json_object_setn_new(all, kinds[i].name, kinds[i].length, json_integer(kinds[i].count));
    json_t *commonest = known ? json_stringn(kinds->name, kinds->length) : NULL;
    json_put(into, "mistake", commonest ? commonest : json_null());
    if (in_full)
        json_put(into, "mistakes", json_incref(all));
    json_decref(all);
}

void tally_put(json_t *into, const outing *games, size_t count, const facts *f, bool in_full) {
    json_put(into, "games", json_integer((json_int_t)count));
    if (f->seats > 1)
        put_results(into, games, count);
    else
        put_scores(into, games, count, f);
    double total = 0, judged = 0;
    json_int_t waiting = 0;
    for (const outing *o = games; o < games + count; o++) {
        total += isnan(o->accuracy) ? 0 : o->accuracy;
        judged += !isnan(o->accuracy);
        waiting += o->awaits_review;
    }
    json_put(into, "accuracy", in_tenths(judged > 0 ? total / judged : (double)NAN));
    put_mistakes(into, games, count, f, in_full);
    if (in_full)
        json_put(into, "unreviewed", json_integer(waiting));
}

json_t *tally_weeks(const outing *games, size_t count, const facts *f, size_t most) {
    json_t *weeks = json_array();
    for (size_t end = count, first; end > 0 && json_array_size(weeks) < most; end = first) {
        int monday = day_monday(day_of(games[end - 1].time));
        int64_t begins = day_begins(monday);
        for (first = end - 1; first > 0 && games[first - 1].time >= begins;)
            first--;
        char day[DAY_TEXT];
        day_write(monday, day);
        json_t *week = json_pack("{ss}", "week", day);
        tally_put(week, games + first, end - first, f, false);
        json_array_insert_new(weeks, 0, week);
    }
    return weeks;
}

json_t *tally_recent(const outing *games, size_t count, const facts *f, size_t most) {
    json_t *recent = json_array();
    for (const outing *o = games + count - MIN(count, most); o < games + count; o++)
        json_array_append_new(recent, json_pack("{so* so}", "score",
                                                f->scored ? json_integer(o->score) : NULL,
                                                "accuracy", in_tenths(o->accuracy)));
    return recent;
}

typedef enum record_kind {
    BEST_SCORE,
    MILESTONE,
    LONGEST,
    MOST_ACCURATE,
    STREAK,
    RECORDS
} record_kind;

static double measure(record_kind kind_of, const outing *o, const facts *f, int64_t streak) {
    bool is_alone = f->seats == 1;
    switch (kind_of) {
    case BEST_SCORE:
        return is_alone && f->scored ? (double)o->score : 0;
    case MILESTONE:
        return is_alone ? (double)o->milestone : 0;
    case LONGEST:
        return is_alone ? (double)o->moves : 0;
    case MOST_ACCURATE:
        return is_alone && o->moves >= MOVES_FOR_A_RECORD ? o->accuracy : 0;
    default:
        return (double)streak;
    }
}

/* Of games that are level, the first has set the record. */
json_t *tally_records(const outing *games, size_t count, const facts *f) {
    static const char *const names[RECORDS] = {"Best score", "Furthest reached", "Most moves",
                                               "Best accuracy", "Most wins in a row"};
    json_t *records = json_array();
    for (record_kind kind_of = BEST_SCORE; kind_of < RECORDS; kind_of++) {
        const outing *holder = NULL;
        double most = 0;
        int64_t streak = 0;
        for (const outing *o = games; o < games + count; o++) {
            streak = o->outcome == PARLOR_COUNTS_AS_WIN ? streak + 1 : 0;
            double value = measure(kind_of, o, f, streak);
            holder = value > most ? o : holder;
            most = fmax(most, value);
        }
        if (holder)
            json_array_append_new(
                records,
                json_pack("{ss so sI ss*}", "record", names[kind_of], "value",
                          kind_of == MOST_ACCURATE ? in_tenths(most) : json_integer(llround(most)),
                          "time", (json_int_t)holder->time, "id",
                          holder->is_private ? NULL : holder->id));
    }
    return records;
}
