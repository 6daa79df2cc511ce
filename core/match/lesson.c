#include "match/lesson.h"

#include "kit/present/board.h"
#include "kit/present/picture.h"
#include "kit/teaching/hint_text.h"

#include <ctype.h>
#include <inttypes.h>

enum { LINE_MOVES = 5, LESS_EFFORT = 4 };

void place_put(json_t *into, move_place place) {
    if (place.direction >= 0)
        json_put(into, "direction", json_string(direction_names[place.direction]));
    if (place.cell >= 0)
        json_put(into, "cell", json_integer(place.cell));
}

static void put_position(json_t *into, const match *m) {
    parlor_view view;
    parlor_details details;
    match_view(m, &view);
    match_details(m, &view, &details);
    picture_put(into, match_game(m), &view, &details);
}

static json_t *describe_move(const match *m, const char *key, parlor_move move) {
    char name[PARLOR_WORD];
    parlor_view view;
    match_game(m)->name_move(&m->state, move, name);
    match_view(m, &view);
    json_t *described = json_pack("{so}", key, json_safe_string(name));
    place_put(described, place_of_move(&view, move));
    return described;
}

static json_t *play_step(match *m, parlor_move move) {
    json_t *played = describe_move(m, "move", move);
    const parlor_game *game = match_game(m);
    step s = {0};
    parlor_error unused;
    if (match_propose(m, move, &s) == 0)
        match_apply(m, &s, NULL, &unused);
    put_position(played, m);
    parlor_view view;
    match_view(m, &view);
    char say[160], name[PARLOR_WORD], spawn[64] = "";
    PRINT(name, "%s", json_text_at(played, "move"));
    if (s.spawn.weight && s.spawn.cell < view.rows * view.columns &&
        *view.cells[s.spawn.cell].label)
        PRINT(spawn, ", and a new %s in row %d", view.cells[s.spawn.cell].label,
              s.spawn.cell / view.columns + 1);
    if (game->seats > 1)
        PRINT(say, "%s plays %s%s.", game->seat_names[s.seat], name, spawn);
    else
        PRINT(say, "%c%s%s.", toupper((unsigned char)*name), name + (*name != 0), spawn);
    bool ends = match_standing(m).turn == PARLOR_NOBODY;
    char all[sizeof say + sizeof view.status + 4];
    PRINT(all, "%s%s%s%s", say, ends ? " " : "", ends ? view.status : "", ends ? "." : "");
    json_put(played, "say", json_safe_string(all));
    return played;
}

/* Its spawns come from the coach's seed, and so tell nothing about the game's own. */
static json_t *line_from(const teacher *t, const match *from, parlor_move move) {
    match m = {0};
    match_set(&m, &from->setup, &(progress){.ply = from->progress.ply}, &from->state);
    m.setup.seed = question_about(from, t->cancelled).seed;
    m.setup.terms = (parlor_terms){0};
    json_t *line = json_array();
    advice a;
    parlor_error unused;
    for (;; move = a.ranking.moves[0].move) {
        json_array_append_new(line, play_step(&m, move));
        if (json_array_size(line) == LINE_MOVES || match_standing(&m).turn < 0 ||
            advice_ask(t->coach, &m, MAX(t->effort / LESS_EFFORT, 1), t->cancelled, &a, &unused) <
                0)
            break;
    }
    match_free(&m);
    return line;
}

json_t *lesson_of(const teacher *t, const match *m, parlor_move best) {
    json_t *lesson = describe_move(m, "best", best);
    json_put(lesson, "seat", json_integer(match_standing(m).turn));
    put_position(lesson, m);
    json_put(lesson, "line", line_from(t, m, best));
    return lesson;
}

static json_t *cost_of(const graded_move *g) {
    double best = g->prospects, made = best - g->loss;
    int before = chance_percent(g->best_chance / 1000.0),
        after = chance_percent(g->chance / 1000.0);
    if (g->goal && before > after)
        return json_sprintf("The chance to reach %" PRId64 " is %d%% after %s, and %d%% after %s.",
                            g->goal, before, g->best, after, g->name);
    switch (g->scale) {
    case PARLOR_SCALE_POINTS:
        return json_sprintf("Playing %s gives up %.0f of the %.0f points to be expected.", g->name,
                            g->loss, best);
    case PARLOR_SCALE_CHANCES:
        return json_sprintf("The winning chances are %.0f%% after %s, and %.0f%% after %s.",
                            100 * best, g->best, 100 * made, g->name);
    case PARLOR_SCALE_EXACT:
        return json_sprintf("Playing %s turns a %s into a %s.", g->name, outcome_name(best),
                            outcome_name(made));
    default:
        return json_sprintf("Playing %s gives up about %.0f%% of the prospects.", g->name,
                            100 * (double)g->share);
    }
}

json_t *lesson_verdict(const match *m, const graded_move *g) {
    json_t *verdict = describe_move(m, "move", g->move);
    parlor_reason reason;
    if (g->mark != MARK_OK)
        json_put(verdict, "cost", cost_of(g));
    if (grade_reason(m->setup.game, &m->state, g, &reason)) {
        json_put(verdict, "reason", json_string(reason.say));
        json_put(verdict, "kind", json_string(reason.kind));
    }
    return verdict;
}
