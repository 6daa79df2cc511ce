#include "report.h"

#include "coach.h"
#include "panel.h"

#include "kit/present/advice.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    REPORT_WIDTH = 76,
    ROOMY_WIDTH = 60,
    NAME_WIDTH = 16,
    TALLEST_GRAPH = 8,
    EXACT_GRAPH = 4,
    GRAPH_TRIM = 3, /* a blank row above it, and the signs and the pointer below */
    FEWEST_LISTED = 3,
    MOST_LISTED = 16,
};

void report_load(report *r, const json_t *review) {
    list_free(&r->moves);
    for (size_t i = 0; i < review_length(review); i++) {
        if (advice_sign_at(review, i) == SIGN_NONE)
            continue;
        if (advice_is_turning_point(review, i))
            r->moves.selected = r->moves.count;
        list_add(&r->moves, 0, "", "")->index = i;
    }
}

void report_free(report *r) {
    list_free(&r->moves);
}

bool report_press(report *r, int key, size_t *index) {
    if (list_press(&r->moves, key) != LIST_CHOSEN)
        return false;
    *index = r->moves.items[r->moves.selected].index;
    return true;
}

static area take(area *rest, int rows) {
    area taken = {rest->top, rest->left, rows, rest->width};
    rest->top += rows;
    rest->height -= rows;
    return taken;
}

static void draw_accuracy(area row, const palette *p, const json_t *player, bool alone) {
    double accuracy = CLAMP(json_number_value(json_object_get(player, "accuracy")), 0, 100);
    bool roomy = row.width >= ROOMY_WIDTH;
    char text[32];
    PRINT(text, "%s%5.1f ", roomy ? " Accuracy " : " ", accuracy);
    row.width -= canvas_text(row, ALIGN_RIGHT, p->strong, text);
    area name = {row.top, row.left + 1, 1, roomy ? NAME_WIDTH : row.width - 1};
    canvas_text(name, ALIGN_LEFT, p->strong,
                alone && !roomy ? "Accuracy" : json_text_at(player, "name"));
    if (!roomy)
        return;
    area bar = area_after(row, NAME_WIDTH + 2);
    canvas_fill(bar, p->quiet, p->unicode ? "─" : "-");
    bar.width = (int)(bar.width * accuracy / 100);
    canvas_fill(bar, p->accent, p->unicode ? "━" : "=");
}

static style sign_look(const palette *p, char sign) {
    return sign == SIGN_BLUNDER ? p->bad : sign == SIGN_MISTAKE ? p->good : p->counter;
}

/* Doubles as the key to the signs. Returns the rest of the row. */
static area draw_count(area row, const palette *p, char sign, int64_t count, const char *what) {
    char text[64], glyph[] = {sign, '\0'};
    PRINT(text, *what ? " %s %" PRId64 "   " : "%s%" PRId64 " ", what, count);
    row = area_after(row, canvas_text(row, ALIGN_LEFT, sign_look(p, sign), glyph));
    return area_after(row, canvas_text(row, ALIGN_LEFT, p->plain, text));
}

static void draw_counts(area row, const palette *p, const json_t *review) {
    const json_t *marks = json_object_get(review, "marks");
    const char *scale = json_text_at(review, "scale");
    bool roomy = row.width >= ROOMY_WIDTH;
    row = draw_count(area_after(row, 1), p, SIGN_BLUNDER, json_number_at(marks, "blunder"),
                     roomy ? "Blunders" : "");
    if (str_equal(scale, "exact"))
        return;
    row =
        draw_count(row, p, SIGN_MISTAKE, json_number_at(marks, "mistake"), roomy ? "Mistakes" : "");
    if (roomy)
        row = draw_count(area_after(row, -1), p, '\0', json_number_at(marks, "inaccuracy"),
                         "Inaccuracies");
    if (str_equal(scale, "points"))
        draw_count(row, p, SIGN_UNLUCKY, json_number_at(review, "unlucky"),
                   roomy ? "Bad luck" : "");
}

static void draw_signs(area row, const palette *p, const char *signs) {
    for (int i = 0; signs[i]; i++)
        if (signs[i] != SIGN_NONE)
            canvas_fill((area){row.top, row.left + i, 1, 1}, sign_look(p, signs[i]),
                        (char[]){signs[i], '\0'});
}

static void draw_graph(const report *r, area where, const palette *p, const json_t *review) {
    int rows = where.height - GRAPH_TRIM, columns = where.width - 1;
    buffer text = {0};
    advice_add_graph(&text, review, columns, rows, p->unicode);
    char *copy = str_copy(buffer_text(&text)), *rest = copy;
    for (int row = 1; row <= rows; row++) {
        char *line = strsep(&rest, "\n");
        canvas_text(area_after(area_row(where, row), ADVICE_GRAPH_MARGIN), ALIGN_LEFT, p->accent,
                    line + ADVICE_GRAPH_MARGIN);
        line[ADVICE_GRAPH_MARGIN] = '\0';
        canvas_text(area_row(where, row), ALIGN_LEFT, p->quiet, line);
    }
    draw_signs(area_row(where, rows + 1), p, rest);
    if (r->moves.count) {
        int column = advice_graph_column(review, columns, r->moves.items[r->moves.selected].index);
        canvas_text(area_after(area_row(where, rows + 2), column), ALIGN_LEFT, p->strong,
                    p->unicode ? "▲" : "^");
    }
    free(copy);
    buffer_free(&text);
}

static void label_move(list_item *item, const json_t *review, bool roomy) {
    const json_t *move = review_move(review, item->index);
    char sign = (char)advice_sign_at(review, item->index);
    const char *mark = sign == SIGN_UNLUCKY ? "bad luck" : json_text_at(move, "mark");
    if (!roomy) {
        PRINT(item->label, "%zu %s", item->index + 1, mark);
        item->value[0] = '\0';
        return;
    }
    char better[48] = "";
    if (sign != SIGN_UNLUCKY)
        PRINT(better, "%.16s was better", json_text_at(move, "best"));
    PRINT(item->label, "%c Move %-5zu %-6.16s %-9s %s", sign, item->index + 1,
          json_text_at(move, "move"), mark, better);
    char cost[32] = "";
    if (str_equal(json_text_at(review, "scale"), "points"))
        PRINT(cost, "%7" PRId64,
              sign == SIGN_UNLUCKY ? json_number_at(move, "luck") : -json_number_at(move, "loss"));
    PRINT(item->value, "%s%s", advice_is_turning_point(review, item->index) ? "turning point " : "",
          cost);
}

static void draw_moves(report *r, area where, const palette *p, const json_t *review) {
    for (int i = 0; i < r->moves.count; i++)
        label_move(&r->moves.items[i], review, where.width >= ROOMY_WIDTH);
    list_draw(&r->moves, where, p);
    if (!r->moves.count)
        canvas_text(where, ALIGN_CENTRE, p->plain, "No mistakes.");
}

static const char *keys_for(const report *r, bool visitable) {
    if (!r->moves.count)
        return "esc close";
    if (panel_width(REPORT_WIDTH) < ROOMY_WIDTH)
        return visitable ? "enter go  esc close" : "esc close";
    return visitable ? "arrows choose   enter go to that move   esc close"
                     : "arrows scroll   esc close";
}

static void draw_review(report *r, const json_t *review, const palette *p, bool visitable) {
    const json_t *players = json_object_get(review, "players");
    int seats = (int)MIN(json_array_size(players), PARLOR_MAX_SEATS);
    int graph = str_equal(json_text_at(review, "scale"), "exact") ? EXACT_GRAPH : TALLEST_GRAPH;
    int listed = CLAMP(r->moves.count, 1, MOST_LISTED);
    char remark[96] = "";
    if (panel_width(REPORT_WIDTH) >= ROOMY_WIDTH)
        PRINT(remark, "%zu %s, judged by the player '%.32s'", review_length(review),
              review_length(review) == 1 ? "move" : "moves", json_text_at(review, "coach"));
    extent wanted = {seats + 1 + graph + GRAPH_TRIM + listed, REPORT_WIDTH};
    area rest = panel_draw(p, wanted, "Review", remark, keys_for(r, visitable));

    for (int i = 0; i < seats; i++)
        draw_accuracy(take(&rest, 1), p, json_array_get(players, (size_t)i), seats == 1);
    draw_counts(take(&rest, 1), p, review);
    graph = MIN(graph, rest.height - GRAPH_TRIM - MIN(listed, MAX(FEWEST_LISTED, rest.height / 2)));
    if (graph >= 2 && review_length(review) && rest.width > 2 * ADVICE_GRAPH_MARGIN)
        draw_graph(r, take(&rest, graph + GRAPH_TRIM), p, review);
    if (rest.height > 0)
        draw_moves(r, rest, p, review);
}

void report_draw(report *r, const json_t *review, const palette *p, bool visitable) {
    if (review)
        draw_review(r, review, p, visitable);
    else
        canvas_text(panel_draw(p, (extent){1, REPORT_WIDTH}, "Review", "", "esc close"),
                    ALIGN_CENTRE, p->plain, "Thinking...");
}
