#include "draw/hint_overlay.h"

#include "coach_replies.h"

#include "kit/base/text.h"
#include "kit/present/board.h"
#include "kit/teaching/hint_text.h"
#include "kit/teaching/review_graph.h"

#include <ctype.h>
#include <math.h>

enum { NOWHERE = COUNT_OF(direction_names), TAG_TEXT = 48 };

/* A word on a move, at the side of the board or on the cell where that move is made. */
typedef struct tag {
    int direction;
    int64_t cell; /* or -1 */
    style look;
    char text[TAG_TEXT];
    char chance[8]; /* "71%", or empty */
} tag;

static int direction_named(const char *name) {
    int direction = PARLOR_LEFT;
    while (direction < NOWHERE && !str_equal(direction_names[direction], name))
        direction++;
    return direction;
}

static const char *arrow_for(const hint_overlay *c, int direction) {
    static const char *const fine[] = {"←", "→", "↑", "↓"}, *const plain[] = {"<", ">", "^", "v"};
    return (c->palette->unicode ? fine : plain)[direction];
}

static tag tag_at(const json_t *move, style look) {
    bool on_cell = json_is_integer(json_object_get(move, "cell"));
    return (tag){.direction = direction_named(json_text_at(move, "direction")),
                 .cell = on_cell ? json_number_at(move, "cell") : -1,
                 .look = look};
}

static area beside_board(const layout *l, int direction, int width) {
    area board = l->board;
    if (direction == PARLOR_UP || direction == PARLOR_DOWN)
        return (area){direction == PARLOR_UP ? board.top : board.top + board.height - 1,
                      board.left + (board.width - width) / 2, 1, width};
    return (area){board.top + board.height / 2,
                  direction == PARLOR_LEFT ? board.left - width - 1 : board.left + board.width + 1,
                  1, width};
}

/* Arrows stand on the board's frame and in its margins, so they never hide a tile. */
static bool has_room_around(const layout *l) {
    enum { WIDEST_ARROW = 10 };
    return l->gap.height > 0 && l->board.left > WIDEST_ARROW;
}

/* The margins are narrow, so there a chance goes below its arrow. */
static void draw_arrow(const hint_overlay *c, const tag *t) {
    char text[2 * TAG_TEXT];
    const char *arrow = arrow_for(c, t->direction);
    bool trails = t->direction == PARLOR_RIGHT, in_margin = trails || t->direction == PARLOR_LEFT;
    bool joined = *t->chance && !in_margin;
    PRINT(text, " %s %s%s%s ", trails ? t->text : arrow, trails ? arrow : t->text,
          joined ? ", " : "", joined ? t->chance : "");
    area where = beside_board(c->layout, t->direction, canvas_width(text));
    canvas_text(where, ALIGN_LEFT, t->look, text);
    if (*t->chance && in_margin) {
        where.top++;
        canvas_fill(where, t->look, " ");
        canvas_text(where, ALIGN_CENTRE, t->look, t->chance);
    }
}

static bool has_narrow_tiles(const layout *l) {
    return l->tile.width < (int)sizeof "[9%]";
}

/* On narrow tiles an initial would look like a piece. */
static const char *sign_for(const char *word) {
    static const char *const signs[][2] = {
        {"win", "++"}, {"draw", "=="}, {"loss", "--"}, {"played", "??"}, {"yours", "??"}};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (str_equal(word, signs[i][0]))
            return signs[i][1];
    return "**";
}

/* Below the cell's number if there is room, else after the cursor's first bracket. */
static void draw_on_cell(const hint_overlay *c, const tag *t) {
    int cell = (int)t->cell;
    bool narrow = has_narrow_tiles(c->layout);
    area tile = layout_cell(c->layout, cell / c->view->columns, cell % c->view->columns);
    area row = area_row(tile, tile.height > 2 ? tile.height - 1 : 0);
    if (tile.height == 1)
        row = (area){row.top, row.left + 1, 1, row.width - 2 + narrow};
    char initial[] = {(char)toupper((unsigned char)t->text[0]), '\0'};
    canvas_fill(row, t->look, " ");
    bool cramped = MAX(canvas_width(t->text), canvas_width("draw")) > row.width &&
                   isalpha((unsigned char)t->text[0]);
    canvas_text(row, ALIGN_CENTRE, t->look,
                !cramped ? t->text
                : narrow ? sign_for(t->text)
                         : initial);
}

static void draw_tag(const hint_overlay *c, const tag *t) {
    if (t->direction != NOWHERE && has_room_around(c->layout))
        draw_arrow(c, t);
    else if (t->cell >= 0 && t->cell < (int64_t)c->view->rows * c->view->columns)
        draw_on_cell(c, t);
}

/* Text that is too long for its row takes the one above as well. */
static void draw_caption(const hint_overlay *c, style look, const char *text, const char *brief) {
    enum { WORTH_WRAPPING = 60 };
    area where = c->caption;
    if (canvas_width(text) > COLS && COLS < WORTH_WRAPPING)
        text = brief;
    where.width = CLAMP(canvas_width(text) + 2, where.width, COLS);
    where.left = (COLS - where.width) / 2;
    if (canvas_width(text) > COLS && where.top > 0)
        where = (area){where.top - 1, 0, 2, COLS};
    canvas_fill(where, look, " ");
    canvas_wrapped(where, 0, ALIGN_CENTRE, look, text);
}

static double value_of(const json_t *move) {
    return json_number_value(json_object_get(move, "value"));
}

static tag compare(const hint_overlay *c, const json_t *hint, size_t rank, bool briefly) {
    const palette *p = c->palette;
    const json_t *move = review_move(hint, rank);
    const char *scale = json_text_at(hint, "scale"), *outcome = json_text_at(move, "outcome");
    double cost = value_of(review_move(hint, 0)) - value_of(move);
    tag t = tag_at(move, rank ? p->counter : p->good);
    if (json_object_get(move, "chance"))
        PRINT(t.chance, "%d%%", chance_percent(json_real_at(move, "chance")));
    if (str_equal(scale, "exact")) {
        t.look = str_equal(outcome, "win")    ? p->good
                 : str_equal(outcome, "loss") ? p->bad
                                              : p->counter;
        PRINT(t.text, "%.8s", outcome);
    } else if (str_equal(scale, "chances") && !json_flag_at(hint, "unsure")) {
        double percent = round(100 * value_of(move));
        if (percent >= 100)
            PRINT(t.text, "win");
        else
            PRINT(t.text, "%.0f%s", percent, has_narrow_tiles(c->layout) ? "" : "%");
    } else if (!rank) {
        PRINT(t.text, "%s", briefly ? "" : "best");
    } else if (!str_equal(scale, "points")) {
        PRINT(t.text, "#%zu", rank + 1);
    } else if (cost >= (briefly ? 1e3 : 1e4)) {
        PRINT(t.text, "-%.0fk", round(cost / 1e3));
    } else {
        PRINT(t.text, "%s%.0f", cost > 0 ? "-" : "", cost);
    }
    return t;
}

void hint_overlay_draw(const hint_overlay *c, const json_t *hint) {
    buffer text = {0}, brief = {0};
    for (size_t rank = 0; rank < hint_shown(hint); rank++) {
        tag full = compare(c, hint, rank, false), least = compare(c, hint, rank, true);
        draw_tag(c, &full);
        if (least.direction != NOWHERE)
            buffer_print(&brief, "%s%s%s", rank ? " " : "", arrow_for(c, least.direction),
                         least.text);
    }
    hint_add_best(&text, hint);
    if (str_equal(json_text_at(hint, "scale"), "chances") && !json_flag_at(hint, "unsure"))
        buffer_print(&text, ", with chances of %.0f%%", 100 * value_of(review_move(hint, 0)));
    bool said_all = !brief.length || has_room_around(c->layout);
    if (!said_all)
        buffer_print(&text, "   %s", buffer_text(&brief));
    draw_caption(c, c->palette->good, buffer_text(&text), buffer_text(said_all ? &text : &brief));
    buffer_free(&text);
    buffer_free(&brief);
}

void hint_overlay_mark_cell(const hint_overlay *c, const json_t *move, style look,
                            const char *word) {
    tag t = tag_at(move, look);
    t.direction = NOWHERE;
    PRINT(t.text, "%s", word);
    draw_tag(c, &t);
}

static void draw_alternatives(const hint_overlay *c, const json_t *move) {
    const char *made = json_text_at(move, "move");
    tag played = {direction_named(made), -1, c->palette->bad, "played", ""};
    if (view_takes_cells(c->view))
        played.cell = cell_parse(made, c->view->rows, c->view->columns);
    tag better = tag_at(move, c->palette->good);
    PRINT(better.text, "better");
    draw_tag(c, &played);
    draw_tag(c, &better);
}

void hint_overlay_draw_verdict(const hint_overlay *c, const json_t *review, size_t position) {
    size_t index;
    if (!review_find_move(review, position, &index))
        return;
    const json_t *move = review_move(review, index);
    const char *say = json_text_at(move, "say"), *brief = json_text_at(move, "brief");
    char sign = review_sign_at(review, index);
    style look = *brief ? c->palette->question : c->palette->plain;
    if (!str_equal(json_text_at(move, "mark"), "ok"))
        draw_alternatives(c, move);
    char explained[512];
    PRINT(explained, "%s. %s", say, json_text_at(move, "reason"));
    bool fits = *json_text_at(move, "reason") && canvas_count_rows(explained, COLS) <= 2;
    draw_caption(c, sign == SIGN_BLUNDER || sign == SIGN_MISTAKE ? c->palette->bad : look,
                 fits ? explained : say, *brief ? brief : say);
}
