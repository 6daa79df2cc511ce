#include "pages/review_page.h"

#include "coach_replies.h"
#include "draw/cursor.h"
#include "terminal/keys.h"
#include "widgets/panel.h"

#include "kit/teaching/review_graph.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    REVIEW_WIDTH = 80,
    ROOMY_WIDTH = 60,
    WORDY_WIDTH = 76, /* for whole sentences */
    NAME_WIDTH = 16,
    TALLEST_GRAPH = 8,
    EXACT_GRAPH = 4,
    GRAPH_TRIM = 3, /* a blank row above it, and the signs and the pointer below */
    FEWEST_LISTED = 3,
    MOST_LISTED = 16,
    ROWS_FOR_MOMENTS = 16,
};

void review_page_load(review_page *r, const json_t *review) {
    review_page_free(r);
    r->moments = json_incref(json_object_get(review, "moments"));
    r->shows_graph = false;
    r->waiting_since = 0;
    r->moment = r->view.step = 0;
    size_t count = review_length(review);
    r->graph =
        (review_graph){json_text_at(review, "scale"), mem_alloc(count, sizeof(graph_point)), count};
    for (size_t i = 0; i < count; i++) {
        const json_t *move = review_move(review, i);
        r->graph.points[i] =
            (graph_point){json_real_at(move, "outlook"), review_sign_at(review, i)};
        if (r->graph.points[i].sign == SIGN_NONE)
            continue;
        if (json_equal(json_object_get(move, "seq"), json_object_get(review, "turning_point")))
            r->moves.selected = r->moves.count;
        list_add(&r->moves, 0, "", "")->index = i;
    }
}

void review_page_free(review_page *r) {
    list_free(&r->moves);
    free(r->graph.points);
    json_decref(r->moments);
}

static bool press_in_moments(review_page *r, int key, size_t *index) {
    const json_t *moment = json_array_get(r->moments, r->moment);
    size_t count = json_array_size(r->moments);
    int arrow = key_as_arrow(key);
    bool goes_back = arrow == PRESS_UP || key == 'z';
    if (goes_back || arrow == PRESS_DOWN || key == 'x' || key == ' ') {
        r->moment = (r->moment + (goes_back ? count - 1 : 1)) % count;
        r->view.step = 0;
    }
    lesson_view_press(&r->view, moment, key);
    *index = (size_t)json_number_at(moment, "index");
    return key_is_enter(key);
}

/* A small window has no room for a board and its words. */
static bool has_moments(const review_page *r) {
    return json_array_size(r->moments) && LINES >= ROWS_FOR_MOMENTS;
}

static bool shows_moments(const review_page *r) {
    return has_moments(r) && !r->shows_graph;
}

bool review_page_press(review_page *r, int key, size_t *index) {
    if (key == '\t')
        r->shows_graph = !r->shows_graph;
    if (shows_moments(r))
        return press_in_moments(r, key, index);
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
    double accuracy = CLAMP(json_real_at(player, "accuracy"), 0, 100);
    bool roomy = row.width >= ROOMY_WIDTH;
    char text[32];
    if (json_is_null(json_object_get(player, "accuracy")))
        PRINT(text, " unknown ");
    else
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

/* Doubles as the key to the signs. Where the words do not fit, the signs stand for them. */
static void draw_counts(area row, const palette *p, const json_t *counts) {
    bool roomy = row.width >= ROOMY_WIDTH;
    const char *gap = row.width >= WORDY_WIDTH ? "   " : " ";
    row = area_after(row, 1);
    for (size_t i = 0; i < json_array_size(counts); i++) {
        const json_t *count = json_array_get(counts, i);
        const char *sign = json_text_at(count, "sign");
        char text[64] = "";
        if (roomy)
            PRINT(text, "%s%s%s", *sign ? " " : "", json_text_at(count, "say"), gap);
        else if (*sign)
            PRINT(text, "%" PRId64 " ", json_number_at(count, "count"));
        row = area_after(row, canvas_text(row, ALIGN_LEFT, sign_look(p, *sign), sign));
        row = area_after(row, canvas_text(row, ALIGN_LEFT, p->plain, text));
    }
}

static void draw_signs(area row, const palette *p, const char *signs) {
    for (int i = 0; signs[i]; i++)
        if (signs[i] != SIGN_NONE)
            canvas_fill((area){row.top, row.left + i, 1, 1}, sign_look(p, signs[i]),
                        (char[]){signs[i], '\0'});
}

static void draw_graph(const review_page *r, area where, const palette *p) {
    int rows = where.height - GRAPH_TRIM, columns = where.width - 1;
    buffer text = {0};
    review_graph_add(&text, &r->graph, columns, rows, p->unicode);
    char *copy = str_copy(buffer_text(&text)), *rest = copy;
    for (int row = 1; row <= rows; row++) {
        char *line = strsep(&rest, "\n");
        canvas_text(area_after(area_row(where, row), REVIEW_GRAPH_MARGIN), ALIGN_LEFT, p->accent,
                    line + REVIEW_GRAPH_MARGIN);
        line[REVIEW_GRAPH_MARGIN] = '\0';
        canvas_text(area_row(where, row), ALIGN_LEFT, p->quiet, line);
    }
    draw_signs(area_row(where, rows + 1), p, rest);
    if (r->moves.count) {
        int column =
            review_graph_column(&r->graph, columns, r->moves.items[r->moves.selected].index);
        canvas_text(area_after(area_row(where, rows + 2), column), ALIGN_LEFT, p->strong,
                    p->unicode ? "▲" : "^");
    }
    free(copy);
    buffer_free(&text);
}

static void label_move(list_item *item, const json_t *review, bool roomy) {
    const json_t *move = review_move(review, item->index);
    if (roomy)
        PRINT(item->label, "%s %s", json_text_at(move, "sign"), json_text_at(move, "say"));
    else
        PRINT(item->label, "%" PRId64 " %s", json_number_at(move, "number"),
              json_text_at(move, "brief"));
}

static void draw_moves(review_page *r, area where, const palette *p) {
    list_draw(&r->moves, where, p);
    if (!r->moves.count)
        canvas_text(where, ALIGN_CENTRE, p->plain, "No mistakes.");
}

static const char *keys_for(const review_page *r, bool visitable) {
    bool roomy = panel_width(REVIEW_WIDTH) >= WORDY_WIDTH;
    if (shows_moments(r))
        return !roomy ? "arrows  tab graph  esc close"
               : visitable
                   ? "up down moments   left right better line   enter go   tab graph   esc close"
                   : "up down moments   left right better line   tab graph   esc close";
    if (!r->moves.count)
        return has_moments(r) ? "tab moments   esc close" : "esc close";
    if (!roomy)
        return visitable ? "enter go  esc close" : "esc close";
    if (has_moments(r))
        return visitable ? "arrows choose   enter go to that move   tab moments   esc close"
                         : "arrows scroll   tab moments   esc close";
    return visitable ? "arrows choose   enter go to that move   esc close"
                     : "arrows scroll   esc close";
}

static void draw_review(review_page *r, const json_t *review, const palette *p, bool visitable) {
    const json_t *players = json_object_get(review, "players");
    int seats = (int)MIN(json_array_size(players), PARLOR_MAX_SEATS);
    int graph = str_equal(json_text_at(review, "scale"), "exact") ? EXACT_GRAPH : TALLEST_GRAPH;
    for (int i = 0; i < r->moves.count; i++)
        label_move(&r->moves.items[i], review, panel_width(REVIEW_WIDTH) >= WORDY_WIDTH);
    list_wrap(&r->moves, panel_width(REVIEW_WIDTH));
    int listed = CLAMP(list_height(&r->moves), 1, MOST_LISTED);
    char remark[96] = "";
    if (panel_width(REVIEW_WIDTH) >= ROOMY_WIDTH)
        PRINT(remark, "%zu %s, judged by the player '%.32s'", review_length(review),
              review_length(review) == 1 ? "move" : "moves", json_text_at(review, "coach"));
    const char *notice = json_text_at(review, "notice");
    int told = canvas_count_rows(notice, panel_width(REVIEW_WIDTH));
    extent wanted = {seats + 1 + told + graph + GRAPH_TRIM + listed, REVIEW_WIDTH};
    char title[48] = "Review";
    if (shows_moments(r)) {
        wanted.height = seats + 2 + told + LESSON_HEIGHT;
        PRINT(title, "Review: moment %zu of %zu", r->moment + 1, json_array_size(r->moments));
    }
    area rest = panel_draw(p, wanted, title, remark, keys_for(r, visitable));

    for (int i = 0; i < seats; i++)
        draw_accuracy(take(&rest, 1), p, json_array_get(players, (size_t)i), seats == 1);
    draw_counts(take(&rest, 1), p, json_object_get(review, "counts"));
    canvas_wrapped(take(&rest, MIN(told, rest.height)), 0, ALIGN_CENTRE, p->warning, notice);
    if (shows_moments(r)) {
        take(&rest, rest.height > LESSON_HEIGHT);
        lesson_view_draw(&r->view, json_array_get(r->moments, r->moment),
                         (area){rest.top, rest.left + 1, rest.height, rest.width - 2}, p, NO_CELL);
        return;
    }
    graph = MIN(graph, rest.height - GRAPH_TRIM - MIN(listed, MAX(FEWEST_LISTED, rest.height / 2)));
    if (graph >= 2 && review_length(review) && rest.width > 2 * REVIEW_GRAPH_MARGIN)
        draw_graph(r, take(&rest, graph + GRAPH_TRIM), p);
    if (rest.height > 0)
        draw_moves(r, rest, p);
}

static void draw_message(const palette *p, const char *text) {
    extent wanted = {canvas_count_rows(text, panel_width(REVIEW_WIDTH)), REVIEW_WIDTH};
    canvas_paragraph(panel_draw(p, wanted, "Review", "", "esc close"), p->plain, text);
}

/* The host does not say how far it has come, so only the time can show that work goes on. */
static void draw_waiting(review_page *r, const palette *p, ticker *times) {
    char text[64];
    PRINT(text, "Going through the moves... %s", ticker_waited(times, &r->waiting_since).text);
    draw_message(p, text);
}

void review_page_draw(review_page *r, const json_t *review, const palette *p, ticker *times,
                      bool visitable) {
    if (!review)
        draw_waiting(r, p, times);
    else if (json_flag_at(review, "unsure"))
        draw_message(p, json_text_at(review, "notice"));
    else
        draw_review(r, review, p, visitable);
}
