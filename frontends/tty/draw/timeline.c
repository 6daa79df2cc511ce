#include "draw/timeline.h"

#include "coach_replies.h"

#include "kit/teaching/review_graph.h"

static const char *pace_of(const parlor_timeline *t) {
    bool at_end = t->position + 1 >= t->length;
    if (at_end && t->complete)
        return "End";
    if (t->paused)
        return "Paused";
    return at_end && t->live ? "Live" : "Replay";
}

static area spot(area bar, const parlor_timeline *t, size_t position) {
    size_t offset = (size_t)(bar.width - 1) * position / (MAX(t->length, 2) - 1);
    return (area){bar.top, bar.left + (int)offset, 1, 1};
}

static void draw_marks(area bar, const palette *p, const parlor_timeline *t, parlor_mark_kind kind,
                       const char *glyph) {
    for (const parlor_mark *mark = t->marks; mark && mark < t->marks + t->mark_count; mark++)
        if (mark->kind == kind)
            canvas_fill(spot(bar, t, mark->position),
                        mark->position <= t->position ? p->strong : p->quiet, glyph);
}

static void draw_signs(area bar, style look, const parlor_timeline *t, const json_t *review,
                       char sign) {
    for (size_t i = 0; i < review_length(review); i++)
        if (review_sign_at(review, i) == sign)
            canvas_fill(spot(bar, t, review_position(review, i)), look, (char[]){sign, '\0'});
}

static void draw_bar(area bar, const palette *p, const parlor_timeline *t, const json_t *review) {
    enum { SHORTEST_BAR = 4 };
    if (bar.width < SHORTEST_BAR)
        return;
    area head = spot(bar, t, t->position);
    canvas_fill(bar, p->quiet, p->unicode ? "─" : "-");
    canvas_fill((area){bar.top, bar.left, 1, head.left - bar.left}, p->strong,
                p->unicode ? "━" : "=");
    draw_marks(bar, p, t, PARLOR_MARK_MILESTONE, p->unicode ? "◆" : "+");
    draw_marks(bar, p, t, PARLOR_MARK_GAME, p->unicode ? "┃" : "|");
    draw_signs(bar, p->good, t, review, SIGN_MISTAKE);
    draw_signs(bar, p->bad, t, review, SIGN_BLUNDER);
    canvas_fill(head, p->strong, p->unicode ? "█" : "#");
}

void timeline_draw(area row, const palette *p, const parlor_timeline *t, const json_t *review) {
    const char *pace = pace_of(t);
    char speed[PARLOR_WORD] = " max", text[64];
    if (t->speed > 0)
        PRINT(speed, " %gx", t->speed);
    PRINT(text, "%s%s ", pace, str_equal(pace, "Live") ? "" : speed);
    row = area_after(row, canvas_text(row, ALIGN_LEFT, p->strong, text));
    PRINT(text, " %zu/%zu", t->position + 1, t->length);
    if (canvas_width(text) <= row.width)
        row.width -= canvas_text(row, ALIGN_RIGHT, p->plain, text);
    draw_bar(row, p, t, review);
}

size_t timeline_next_mark(const parlor_timeline *t, int direction, bool games_only) {
    size_t before = 0;
    for (size_t i = 0; i < t->mark_count; i++) {
        const parlor_mark *mark = &t->marks[i];
        if (games_only && mark->kind != PARLOR_MARK_GAME)
            continue;
        if (mark->position < t->position)
            before = mark->position;
        else if (mark->position > t->position && direction > 0)
            return mark->position;
    }
    return direction > 0 ? MAX(t->length, 1) - 1 : before;
}
