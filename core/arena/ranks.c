/* Everyone plays the same seeds, so two entrants are compared round by round. */
#include "arena/ranks.h"

#include "arena/statistics.h"
#include "kit/teaching/reach.h"

#include <math.h>
#include <stdlib.h>

typedef struct showing {
    size_t entrant;
    double *rounds;     /* its mean score in each; NAN if one of those games was not played */
    size_t outcomes[3]; /* losses, draws and wins */
    size_t games;
    double total;
    double mean;
} showing;

typedef struct field {
    const arena *arena;
    size_t count;
    showing *showings;      /* by entrant, and in the end best first */
    double *points, *games; /* by entrant, of each against each */
} field;

static void credit(const field *f, size_t who, size_t round, double score) {
    showing *s = &f->showings[who];
    bool for_two = arena_is_for_two(f->arena);
    s->rounds[round] += for_two ? score / (double)(f->count - 1) : score;
    if (isnan(score))
        return;
    s->total += score;
    s->mean = s->total / (double)++s->games;
    if (for_two)
        s->outcomes[(int)(2 * score)]++;
}

static void meet(const field *f, size_t one, size_t other, double score) {
    if (isnan(score))
        return;
    f->points[one * f->count + other] += score;
    f->points[other * f->count + one] += 1 - score;
    f->games[one * f->count + other]++;
    f->games[other * f->count + one]++;
}

static bool is_complete(const arena *a, size_t round) {
    for (size_t i = 0; i < a->series_count; i++)
        if (isnan(a->series[i].scores[round]))
            return false;
    return true;
}

/* In a game for one, the higher score on a seed wins it. */
static void take_round(const field *f, size_t round, bool counts) {
    const arena *a = f->arena;
    for (const series *s = a->series; s < a->series + a->series_count; s++) {
        double score = counts ? s->scores[round] : NAN;
        credit(f, s->first, round, score);
        if (arena_is_for_two(a)) {
            credit(f, s->second, round, 1 - score);
            meet(f, s->first, s->second, score);
            continue;
        }
        for (const series *earlier = a->series; earlier < s; earlier++) {
            double lead = score - earlier->scores[round];
            meet(f, s->first, earlier->first, isnan(lead) ? NAN : (lead > 0) + (lead == 0) / 2.0);
        }
    }
}

static int best_first(const void *a, const void *b) {
    const showing *first = a, *second = b;
    if (first->mean != second->mean)
        return first->mean < second->mean ? 1 : -1;
    return first->entrant < second->entrant ? -1 : 1;
}

static const char *name_at(const field *f, size_t place) {
    return f->arena->entrants[f->showings[place].entrant].name;
}

static json_t *describe(const field *f, size_t place, double rating, double rating_error) {
    const arena *a = f->arena;
    const showing *s = &f->showings[place];
    json_int_t ahead = 0, forfeits = 0;
    while (f->showings[ahead].mean > s->mean)
        ahead++;
    for (size_t i = 0; i < json_array_size(a->forfeits); i++)
        forfeits += (size_t)json_number_at(json_array_get(a->forfeits, i), "entrant") == s->entrant;
    json_t *entry =
        json_pack("{sI ss sI sf sf sI sI sI s[]}", "place", ahead + 1, "name", name_at(f, place),
                  "games", (json_int_t)s->games, "mean_score", s->mean, "standard_error",
                  estimate_of(s->rounds, NULL, a->rounds).error, "rating", (json_int_t)rating,
                  "rating_error", (json_int_t)rating_error, "forfeits", forfeits, "ahead_of");
    json_object_update_new(
        entry,
        arena_is_for_two(a)
            ? json_pack("{sI sI sI}", "wins", (json_int_t)s->outcomes[2], "draws",
                        (json_int_t)s->outcomes[1], "losses", (json_int_t)s->outcomes[0])
            : json_pack("{so}", "reach",
                        reach_of(a->series[s->entrant].reached, MAX(a->series[s->entrant].games, 1),
                                 match_game(&a->terms.opening)->goal)));
    return entry;
}

static json_t *standings_of(const field *f) {
    double *ratings = mem_alloc(2 * f->count, sizeof *ratings), *errors = ratings + f->count;
    ratings_fit(f->points, f->games, f->count, ratings, errors);
    json_t *standings = json_array();
    for (size_t place = 0; place < f->count; place++) {
        size_t who = f->showings[place].entrant;
        json_array_append_new(standings, describe(f, place, ratings[who], errors[who]));
    }
    free(ratings);
    return standings;
}

static json_t *crosstable_of(const field *f) {
    json_t *rows = json_array();
    for (size_t place = 0; place < f->count; place++) {
        json_t *row = json_array();
        for (size_t other = 0; other < f->count; other++) {
            size_t at = f->showings[place].entrant * f->count + f->showings[other].entrant;
            json_array_append_new(row, f->games[at] > 0 ? json_real(f->points[at] / f->games[at])
                                                        : json_null());
        }
        json_array_append_new(rows, row);
    }
    return rows;
}

static json_t *gaps_of(const field *f, const json_t *standings) {
    size_t count = f->count * (f->count - 1) / 2, next = 0;
    double *doubts = mem_alloc(count + 1, sizeof *doubts);
    bool *is_real = mem_alloc(count + 1, sizeof *is_real);
    json_t *gaps = json_array();
    for (size_t ahead = 0; ahead < f->count; ahead++)
        for (size_t behind = ahead + 1; behind < f->count; behind++) {
            estimate lead = estimate_of(f->showings[ahead].rounds, f->showings[behind].rounds,
                                        f->arena->rounds);
            doubts[next++] = lead.mean > 0 ? estimate_doubt(lead) : 1;
            json_array_append_new(gaps, json_pack("{ss ss sf sf}", "ahead", name_at(f, ahead),
                                                  "behind", name_at(f, behind), "mean", lead.mean,
                                                  "standard_error", lead.error));
        }
    doubts_settle(doubts, count, is_real);
    next = 0;
    for (size_t ahead = 0; ahead < f->count; ahead++)
        for (size_t behind = ahead + 1; behind < f->count; behind++, next++) {
            json_put(json_array_get(gaps, next), "real", json_boolean(is_real[next]));
            if (is_real[next])
                json_array_append_new(json_object_get(json_array_get(standings, ahead), "ahead_of"),
                                      json_integer((json_int_t)behind + 1));
        }
    free(doubts);
    free(is_real);
    return gaps;
}

void ranks_add(json_t *report, const arena *a) {
    size_t n = a->entrant_count;
    field f = {a, n, mem_alloc(n, sizeof(showing)), mem_alloc(n * n, sizeof(double)),
               mem_alloc(n * n, sizeof(double))};
    for (size_t i = 0; i < n; i++)
        f.showings[i] = (showing){.entrant = i, .rounds = mem_alloc(a->rounds, sizeof(double))};
    /* After Ctrl-C, a round that not all have played counts only if there is no other. */
    for (size_t round = 0; round < a->rounds; round++)
        take_round(&f, round, !is_complete(a, 0) || is_complete(a, round));
    qsort(f.showings, n, sizeof *f.showings, best_first);
    json_t *standings = standings_of(&f);
    json_put(report, "standings", standings);
    json_put(report, "crosstable", crosstable_of(&f));
    json_put(report, "gaps", gaps_of(&f, standings));
    for (size_t i = 0; i < n; i++)
        free(f.showings[i].rounds);
    free(f.showings);
    free(f.points);
    free(f.games);
}
