#include "match/puzzles.h"

#include "kit/base/ranking.h"
#include "kit/rules/position.h"
#include "match/chance.h"

/* The coach looks for puzzles in hasty games, and thinks properly only where it suspects one. Games
 * for two get interesting only if someone errs. */
enum { MOST_GAMES = 60, MOST_MOVES = 5000, HASTY_EFFORT = 2, PERCENT_AT_RANDOM = 30 };

static bool code_of(const match *m, char code[PARLOR_CODE]) {
    parlor_view view;
    char extra[PARLOR_EXTRA];
    parlor_standing standing = match_standing(m);
    match_view(m, &view);
    position_write_extra(m->setup.game, &m->state, extra);
    return position_option(m->setup.game) &&
           position_code(m->setup.game, &view, &standing, extra, code);
}

typedef struct seat_review {
    const review *review;
    int seat;
} seat_review;

static float worth_as_puzzle(const void *user, const graded_move *g) {
    const seat_review *of = user;
    return g->is_clear && g->seat == of->seat ? review_worth(of->review, g) : 0;
}

static json_t *puzzles_of(const review *r, int seat) {
    moment_choice choice = review_choice(r, worth_as_puzzle, &(seat_review){r, seat});
    const graded_move *chosen[MOST_MOMENTS];
    json_t *puzzles = json_array();
    for (size_t i = 0, count = moments_choose(&choice, chosen); i < count; i++) {
        match m;
        char code[PARLOR_CODE];
        review_position(r, chosen[i], &m);
        if (code_of(&m, code))
            json_array_append_new(puzzles,
                                  json_pack("{so so sI sf}", "code", json_safe_string(code), "move",
                                            json_safe_string(chosen[i]->name), "number",
                                            (json_int_t)chosen[i]->number, "share",
                                            (double)chosen[i]->share));
    }
    return puzzles;
}

static json_t *mistakes_of(const review *r, int seat) {
    json_t *kinds = json_object();
    parlor_reason reason;
    for (const graded_move *g = r->moves; g && g < r->moves + r->count; g++)
        if (g->seat == seat && review_reason(r, g, &reason))
            json_put(kinds, reason.kind, json_integer(json_number_at(kinds, reason.kind) + 1));
    return kinds;
}

json_t *puzzles_sum_up(const review *r) {
    json_t *seats = json_array();
    for (int seat = 0; seat < r->setup.game->game->seats; seat++)
        json_array_append_new(
            seats, json_pack("{so so so}", "accuracy", review_accuracy_json(r, seat), "mistakes",
                             mistakes_of(r, seat), "puzzles", puzzles_of(r, seat)));
    return json_pack("{so}", "seats", seats);
}

static int ask_if_clear(const teacher *t, const match *m, advice *a, parlor_error *error) {
    if (match_standing(m).turn < 0)
        return INVALID(error, "nobody is to move in that position");
    int status = advice_ask(t->coach, m, t->effort, t->cancelled, a, error);
    return status < 0 || advice_is_clear(a) ? status
                                            : INVALID(error, "no move is clearly the best there");
}

int puzzle_teach(const teacher *t, const match *m, json_t **lesson, parlor_error *error) {
    advice a;
    int status = ask_if_clear(t, m, &a, error);
    if (status < 0)
        return status;
    json_t *answers = json_array();
    for (size_t i = 0; i < a.ranking.count; i++) {
        graded_move g = grade_move(m, a.ranking.moves[i].move, &a);
        json_array_append_new(answers, lesson_verdict(m, &g));
    }
    *lesson = lesson_of(t, m, a.ranking.moves[0].move);
    json_put(*lesson, "answers", answers);
    return 0;
}

/* A game that gives no reasons at all is taken at the coach's word. */
static bool is_explained(const match *m, const advice *a) {
    graded_move second = grade_move(m, a->ranking.moves[1].move, a);
    parlor_reason unused;
    return !match_game(m)->explain || grade_reason(m->setup.game, &m->state, &second, &unused);
}

/* Returns 1 with the match at a puzzle, 0 if the game has none, or a negative code. */
static int search_game(const teacher *t, match *m, int stage, parlor_error *error) {
    const parlor_game *game = match_game(m);
    dice d = {~m->setup.seed, 0};
    while (match_standing(m).turn >= 0 && m->progress.ply < MOST_MOVES) {
        advice a, sure;
        int status = advice_ask(t->coach, m, HASTY_EFFORT, t->cancelled, &a, error);
        a.unsure = false;
        bool suspects = status == 0 && advice_is_clear(&a) &&
                        (stage < 0 || game->stage(&m->state) == stage) && is_explained(m, &a);
        if (suspects && (status = ask_if_clear(t, m, &sure, error)) == 0 && is_explained(m, &sure))
            return 1;
        if (status < 0 && status != PARLOR_EINVAL)
            return status;
        bool errs = game->seats > 1 && dice_roll(&d, 100) < PERCENT_AT_RANDOM;
        step s;
        if (match_propose(m, a.ranking.moves[errs ? dice_roll(&d, a.ranking.count) : 0].move, &s) <
                0 ||
            match_apply(m, &s, NULL, error) < 0)
            return 0;
    }
    return 0;
}

int puzzle_find(const teacher *t, const match *opening, int stage, char code[PARLOR_CODE],
                parlor_error *error) {
    const parlor_game *game = match_game(opening);
    if (!position_option(opening->setup.game) || !position_has_codes(opening->setup.game))
        return INVALID(error, "%s has no codes for its positions, so it has no drills",
                       game->title);
    match m = {0};
    int status = 0;
    for (uint64_t i = 1; i <= MOST_GAMES && status == 0; i++) {
        match_set(&m, &opening->setup, &opening->progress, &opening->state);
        m.setup.seed = split_mix(opening->setup.seed, i);
        chance_settle(game, &m.state, m.setup.seed, 0);
        status = search_game(t, &m, game->stage ? stage : -1, error);
    }
    bool found = status > 0 && code_of(&m, code);
    match_free(&m);
    return found || status < 0
               ? MIN(status, 0)
               : INVALID(error, "the coach has found no position with a clear answer");
}
