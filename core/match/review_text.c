#include "match/review_text.h"

#include "kit/base/text.h"
#include "kit/present/picture.h"
#include "kit/teaching/hint_text.h"
#include "kit/teaching/lesson_text.h"
#include "kit/teaching/review_graph.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { GRAPH_ROWS = 8, EXACT_GRAPH_ROWS = 2, MOST_LISTED = 12 };

static review_count counted(char sign, const char *before, size_t count, const char *one,
                            const char *many) {
    review_count c = {.sign = {sign}, .count = count};
    PRINT(c.say, "%s%zu %s", before, count, count == 1 ? one : many);
    return c;
}

size_t review_counts(const review *r, review_count counts[REVIEW_COUNTS]) {
    counts[0] = counted(SIGN_BLUNDER, "", r->marks[MARK_BLUNDER], "blunder", "blunders");
    counts[1] = counted(SIGN_MISTAKE, "", r->marks[MARK_MISTAKE], "mistake", "mistakes");
    counts[2] = counted('\0', "", r->marks[MARK_INACCURACY], "inaccuracy", "inaccuracies");
    counts[3] = counted(SIGN_UNLUCKY, "bad luck ", r->unlucky, "time", "times");
    if (review_is_unsure(r))
        return 0;
    return r->scale == PARLOR_SCALE_EXACT ? 1 : r->scale == PARLOR_SCALE_POINTS ? 4 : 3;
}

char review_sign(const graded_move *g) {
    if (g->mark >= MARK_MISTAKE && !g->by_computer)
        return g->mark == MARK_BLUNDER ? SIGN_BLUNDER : SIGN_MISTAKE;
    return g->unlucky ? SIGN_UNLUCKY : SIGN_NONE;
}

void review_say_move(char say[REVIEW_SENTENCE], const review *r, const graded_move *g) {
    char verdict[48] = "sound", margin[24] = "", chances[80] = "", luck[40] = "";
    if (g->unsure)
        PRINT(verdict, "the coach is too unsure to judge");
    if (g->mark != MARK_OK)
        PRINT(verdict, "%s %s; %s was better", g->mark == MARK_INACCURACY ? "an" : "a",
              mark_names[g->mark], g->best);
    int made = chance_percent(g->chance / 1000.0), best = chance_percent(g->best_chance / 1000.0);
    if (g->mark != MARK_OK && g->scale == PARLOR_SCALE_POINTS && best <= made)
        PRINT(margin, " by %.0f", g->loss);
    if (g->goal && g->mark != MARK_OK && best > made)
        PRINT(chances, " with %d%% to reach %" PRId64 ", not %d%%", best, g->goal, made);
    else if (g->goal)
        PRINT(chances, " (%d%% to reach %" PRId64 ")", made, g->goal);
    if (g->unlucky)
        PRINT(luck, g->goal ? "; then bad luck" : "; bad luck cost %.0f", -g->luck);
    print_into(say, REVIEW_SENTENCE, "Move %" PRIu64 ", %s%s: %s%s%s%s%s", g->number, g->name,
               g->by_computer ? ", by the computer" : "", verdict, margin, chances, luck,
               g == r->turning_point ? " (the turning point)" : "");
}

void review_say_moment(char say[REVIEW_SENTENCE], const review *r, const graded_move *g) {
    const parlor_game *game = r->setup.game->game;
    print_into(
        say, REVIEW_SENTENCE, "Move %" PRIu64 "%s%s%s: %s was %s %s, and %s was better.%s",
        g->number, game->seats > 1 ? ", by " : "", game->seats > 1 ? game->seat_names[g->seat] : "",
        g == r->turning_point ? ", the turning point" : "", g->name,
        g->mark == MARK_INACCURACY ? "an" : "a", mark_names[g->mark], g->best,
        g == r->turning_point && g->scale == PARLOR_SCALE_POINTS && g + 1 < r->moves + r->count
            ? " The game never got out of trouble again."
            : "");
}

void review_say_briefly(char say[REVIEW_SENTENCE], const graded_move *g) {
    if (g->mark == MARK_OK)
        print_into(say, REVIEW_SENTENCE, "%s: %s", g->name, g->unlucky ? "bad luck" : "sound");
    else if (g->by_computer)
        print_into(say, REVIEW_SENTENCE, "computer's %s", mark_names[g->mark]);
    else
        print_into(say, REVIEW_SENTENCE, "%s: try %s",
                   g->mark == MARK_INACCURACY ? "slip" : mark_names[g->mark], g->best);
}

void review_add_notice(buffer *out, const review *r) {
    if (r->skipped) {
        char which[48] = "move is";
        if (r->skipped > 1)
            PRINT(which, "%" PRIu64 " moves are", r->skipped);
        buffer_print(out, "The first %s not graded; %s.%s", which,
                     r->from_file ? "the log begins in mid-game"
                                  : "`parlor review` grades a whole log",
                     r->unsure ? " " : "");
    }
    if (review_is_unsure(r))
        buffer_add(out, "The coach is too unsure of this game to judge it, so nothing is marked.");
    else if (r->unsure)
        buffer_print(out, "The coach is too unsure to judge %zu of the moves.", r->unsure);
}

static void add_totals(buffer *out, const review *r) {
    buffer_add(out, "Accuracy:");
    for (int seat = 0; seat < r->setup.game->game->seats; seat++) {
        buffer_add(out, seat ? ", " : " ");
        text_add_safely(out, r->setup.players[seat], false);
        if (isnan(review_accuracy(r, seat)))
            buffer_add(out, " unknown");
        else
            buffer_print(out, " %.1f", review_accuracy(r, seat));
    }
    buffer_print(out, ", over %zu %s", r->count, r->count == 1 ? "move" : "moves");
    static const char *const before[REVIEW_COUNTS] = {"\n", ", ", ", ", "; "};
    review_count counts[REVIEW_COUNTS];
    for (size_t i = 0, count = review_counts(r, counts); i < count; i++)
        buffer_print(out, "%s%s", before[i], counts[i].say);
}

static void add_graph(buffer *out, const review *r, int columns, bool unicode) {
    review_graph graph = {scale_names[r->scale], mem_alloc(r->count, sizeof(graph_point)),
                          r->count};
    for (size_t i = 0; i < r->count; i++)
        graph.points[i] = (graph_point){r->moves[i].outlook, review_sign(&r->moves[i])};
    static const char *const captions[] = {"The score", "The final score if the coach played on",
                                           "Who stands to win", "Who stands to win"};
    buffer_print(out, "\n\n%s, move by move:\n", captions[r->scale]);
    review_graph_add(out, &graph, columns,
                     r->scale == PARLOR_SCALE_EXACT ? EXACT_GRAPH_ROWS : GRAPH_ROWS, unicode);
    buffer_add(out, "\n");
    free(graph.points);
}

static double cost_of(const review *r, const graded_move *g) {
    return g == r->turning_point ? INFINITY : fmax(g->loss, -g->luck);
}

static int by_cost(const void *a, const void *b) {
    return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

static void add_costliest(buffer *out, const review *r, bool in_columns) {
    double *costs = mem_alloc(r->count, sizeof *costs);
    size_t count = 0;
    for (size_t i = 0; i < r->count; i++)
        if (review_sign(&r->moves[i]) != SIGN_NONE)
            costs[count++] = cost_of(r, &r->moves[i]);
    qsort(costs, count, sizeof *costs, by_cost);
    double least = count > MOST_LISTED ? costs[MOST_LISTED - 1] : -INFINITY;
    for (size_t i = 0; i < r->count; i++) {
        if (review_sign(&r->moves[i]) == SIGN_NONE || cost_of(r, &r->moves[i]) < least)
            continue;
        char say[REVIEW_SENTENCE];
        review_say_move(say, r, &r->moves[i]);
        buffer_add(out, "\n");
        text_add_safely(out, say, false);
        parlor_reason reason;
        if (review_reason(r, &r->moves[i], &reason))
            buffer_print(out, ".%s%s", in_columns ? "\n    " : " ", reason.say);
    }
    if (count > MOST_LISTED)
        buffer_print(out, "\nThose are the costliest of %zu.", count);
    free(costs);
}

static void add_moments(buffer *out, const review *r, bool with_grids) {
    for (size_t i = 0; i < json_array_size(r->moments); i++) {
        const json_t *moment = json_array_get(r->moments, i);
        buffer_print(out, "%s%s\n", with_grids ? "\n" : "", json_text_at(moment, "say"));
        (with_grids ? picture_add_grid : picture_add_rows)(out, moment);
        lesson_add_verdict(out, json_object_get(moment, "played"));
        lesson_add_line(out, moment);
    }
    buffer_add(out, with_grids && json_array_size(r->moments) ? "\n" : "");
}

void review_add_text(buffer *out, const review *r, int columns, bool unicode) {
    if (review_is_unsure(r)) {
        review_add_notice(out, r);
        return;
    }
    add_moments(out, r, columns > 0);
    add_totals(out, r);
    buffer_add(out, r->skipped || r->unsure ? "\n" : "");
    review_add_notice(out, r);
    if (columns && r->count)
        add_graph(out, r, columns, unicode);
    add_costliest(out, r, columns > 0);
}
