/* The `review` reply. Its moves are written straight into text, since as a tree
 * they would take many times the memory. Jansson still writes every string and fraction. */
#include "match/review_text.h"

#include "kit/present/board.h"
#include "kit/teaching/review_graph.h"
#include "match/lesson.h"

#include <inttypes.h>
#include <math.h>

static json_t *moment_of(const review *r, const graded_move *g) {
    match m;
    review_position(r, g, &m);
    char say[REVIEW_SENTENCE];
    review_say_moment(say, r, g);
    json_t *moment = json_pack("{sI sI sI ss so}", "index", (json_int_t)(g - r->moves), "seq",
                               (json_int_t)g->seq, "number", (json_int_t)g->number, "mark",
                               mark_names[g->mark], "say", json_safe_string(say));
    json_t *played = lesson_verdict(&m, g);
    json_put(moment, "played", played);
    json_object_update_new(moment,
                           lesson_of(&(teacher){r->coach, r->effort, r->cancelled}, &m, g->better));
    return moment;
}

void review_explain(review *r) {
    moment_choice choice = review_choice(r, review_worth, r);
    choice.first = r->turning_point;
    const graded_move *chosen[MOST_MOMENTS];
    r->moments = json_array();
    for (size_t i = 0, count = moments_choose(&choice, chosen); i < count; i++)
        json_array_append_new(r->moments, moment_of(r, chosen[i]));
}

/* Appends a member that follows another, and releases the value. */
static void add_member(buffer *out, const char *key, json_t *value) {
    buffer_print(out, ",\"%s\":", key);
    json_add(out, value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(10));
}

static void add_text(buffer *out, const char *key, const char *text) {
    add_member(out, key, json_safe_string(text));
}

static void add_value(buffer *out, const char *key, const graded_move *g, double value) {
    if (g->scale == PARLOR_SCALE_CHANCES)
        add_member(out, key, json_real(value));
    else
        buffer_print(out, ",\"%s\":%" PRId64, key, (int64_t)value);
}

static void add_move(buffer *out, const review *r, const graded_move *g) {
    buffer_print(out, "{\"seq\":%" PRIu64 ",\"position\":%zu,\"seat\":%d", g->seq, g->position,
                 g->seat);
    add_text(out, "move", g->name);
    add_text(out, "best", g->best);
    add_value(out, "loss", g, g->loss);
    add_text(out, "mark", mark_names[g->mark]);
    add_value(out, "outlook", g, g->outlook);
    if (g->goal) {
        buffer_print(out, ",\"goal\":%" PRId64, g->goal);
        add_member(out, "chance", json_real(g->chance / 1000.0));
        add_member(out, "best_chance", json_real(g->best_chance / 1000.0));
    }
    if (g->place.direction >= 0)
        add_text(out, "direction", direction_names[g->place.direction]);
    if (g->place.cell >= 0)
        buffer_print(out, ",\"cell\":%d", g->place.cell);
    if (!isnan(g->luck))
        add_value(out, "luck", g, g->luck);
    if (g->unlucky)
        buffer_add(out, ",\"unlucky\":true");
    if (g->unsure)
        buffer_add(out, ",\"unsure\":true");
    if (g->by_computer)
        buffer_add(out, ",\"computer\":true");
    if (review_sign(g) != SIGN_NONE)
        buffer_print(out, ",\"sign\":\"%c\"", review_sign(g));
    buffer_print(out, ",\"number\":%" PRIu64, g->number);
    char say[REVIEW_SENTENCE];
    review_say_move(say, r, g);
    add_text(out, "say", say);
    if (g->mark != MARK_OK || g->unlucky) {
        review_say_briefly(say, g);
        add_text(out, "brief", say);
    }
    parlor_reason reason;
    if (review_reason(r, g, &reason)) {
        add_text(out, "reason", reason.say);
        add_text(out, "kind", reason.kind);
    }
    buffer_add(out, "}");
}

static json_t *players_of(const review *r) {
    json_t *players = json_array();
    for (int seat = 0; seat < r->setup.game->game->seats; seat++)
        json_array_append_new(players, json_pack("{ss so}", "name", r->setup.players[seat],
                                                 "accuracy", review_accuracy_json(r, seat)));
    return players;
}

static json_t *counts_of(const review *r) {
    json_t *list = json_array();
    review_count counts[REVIEW_COUNTS];
    for (size_t i = 0, count = review_counts(r, counts); i < count; i++)
        json_array_append_new(list, json_pack("{ss sI ss}", "sign", counts[i].sign, "count",
                                              (json_int_t)counts[i].count, "say", counts[i].say));
    return list;
}

/* The moves that "next mistake" goes through, by their index. */
static void add_mistakes(buffer *out, const review *r) {
    buffer_add(out, ",\"mistakes\":[");
    for (size_t i = 0, found = 0; i < r->count; i++)
        if (r->moves[i].mark >= MARK_MISTAKE && !r->moves[i].by_computer)
            buffer_print(out, "%s%zu", found++ ? "," : "", i);
    buffer_add(out, "]");
}

static void add_totals(buffer *out, const review *r) {
    buffer_print(out, "\"game\":\"%s\"", r->setup.game->name);
    add_text(out, "id", r->setup.id);
    add_text(out, "coach", computer_name(r->coach));
    add_text(out, "scale", scale_names[r->scale]);
    add_member(out, "accuracy", review_accuracy_json(r, PARLOR_NOBODY));
    add_member(out, "players", players_of(r));
    if (r->setup.game->game->flags & PARLOR_GAME_SCORED)
        buffer_print(out, ",\"score\":%" PRId64, r->score);
    buffer_print(out, ",\"marks\":{\"inaccuracy\":%zu,\"mistake\":%zu,\"blunder\":%zu}",
                 r->marks[MARK_INACCURACY], r->marks[MARK_MISTAKE], r->marks[MARK_BLUNDER]);
    buffer_print(out, ",\"unlucky\":%zu", r->unlucky);
    if (r->turning_point)
        buffer_print(out, ",\"turning_point\":%" PRIu64, r->turning_point->seq);
    add_member(out, "counts", counts_of(r));
    add_mistakes(out, r);
    add_member(out, "moments", json_incref(r->moments));
    if (r->skipped)
        buffer_print(out, ",\"skipped\":%" PRIu64, r->skipped);
    if (review_is_unsure(r))
        buffer_add(out, ",\"unsure\":true");
    buffer notice = {0};
    review_add_notice(&notice, r);
    if (notice.length)
        add_text(out, "notice", buffer_text(&notice));
    buffer_free(&notice);
}

bool review_add_json(buffer *out, const review *r, size_t *done) {
    enum { MOVES_A_PIECE = 256 };
    if (!*done) {
        add_totals(out, r);
        buffer_add(out, ",\"moves\":[");
    }
    for (size_t end = MIN(*done + MOVES_A_PIECE, r->count); *done < end; ++*done) {
        buffer_add(out, *done ? "," : "");
        add_move(out, r, &r->moves[*done]);
    }
    buffer_add(out, *done < r->count ? "" : "]}");
    return *done < r->count;
}

void review_add_reply(buffer *line, buffer *text, const review *r) {
    buffer_add(line, "{\"event\":\"review\",");
    for (size_t done = 0; review_add_json(line, r, &done);) {
    }
    buffer_add(line, "\n");
    review_add_text(text, r, 0, false);
}
