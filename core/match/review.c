#include "match/review.h"

#include "kit/present/board.h"

#include <math.h>

static const char *const scale_names[] = {"order", "points", "chances", "exact"};

/* Shares of what was still to be had. */
static const double INACCURACY = 0.015, MISTAKE = 0.05, BLUNDER = 0.15;

/* Keeps the last few moves of a lost cause, when little is left either way, from looming large. */
static const double POINTS_AT_STAKE = 2000;

/* Losing this share on every move would give an accuracy of 37. */
static const double TYPICAL_SHARE = 0.02;

static void add_move(json_t *to, const char *key, const match *m, parlor_move move) {
    char name[PARLOR_WORD];
    match_game(m)->name_move(&m->state, move, name);
    json_put(to, key, json_string(name));
}

/* Where a frontend can show the move. */
static void add_place(json_t *to, const parlor_view *view, parlor_move move) {
    for (size_t i = 0; i < COUNT_OF(direction_names); i++)
        if (view->directions[i] == move)
            json_put(to, "direction", json_string(direction_names[i]));
    for (int cell = view->rows * view->columns; cell-- > 0;)
        if (view->cells[cell].move == move && !*view->cells[cell].label) {
            json_put(to, "cell", json_integer(cell));
            return;
        }
}

static json_t *number_on(parlor_scale scale, double value) {
    if (!isfinite(value) || fabs(value) > 1e15)
        value = 0;
    return scale == PARLOR_SCALE_CHANCES ? json_real(round(value * 1024) / 1024)
                                         : json_integer(llround(value));
}

json_t *review_hint(const match *m, const parlor_ranking *ranking, const char *player) {
    parlor_view view;
    match_view(m, &view);
    json_t *moves = json_array();
    for (const parlor_ranked *r = ranking->moves; r < ranking->moves + ranking->count; r++) {
        json_t *entry = json_object();
        add_move(entry, "move", m, r->move);
        json_put(entry, "value", number_on(ranking->scale, r->value));
        if (ranking->scale == PARLOR_SCALE_EXACT)
            json_put(entry, "outcome",
                     json_string(r->value > 0   ? "win"
                                 : r->value < 0 ? "loss"
                                                : "draw"));
        add_place(entry, &view, r->move);
        json_array_append_new(moves, entry);
    }
    return json_pack("{ss sO so ss ss}", "event", "hint", "move",
                     json_object_get(json_array_get(moves, 0), "move"), "moves", moves, "scale",
                     scale_names[ranking->scale], "player", player);
}

static const parlor_ranked *entry_for(const parlor_ranking *ranking, parlor_move move) {
    size_t i = 0;
    while (i + 1 < ranking->count && ranking->moves[i].move != move)
        i++;
    return &ranking->moves[i];
}

static double share_lost(const parlor_ranking *ranking, const parlor_ranked *made) {
    double best = ranking->moves[0].value;
    double loss = best - made->value;
    switch (ranking->scale) {
    case PARLOR_SCALE_POINTS:
        return loss / (MAX(best, 0) + POINTS_AT_STAKE);
    case PARLOR_SCALE_CHANCES:
        return loss * loss * 2; /* small differences are the estimate's own noise */
    case PARLOR_SCALE_EXACT:
        return loss > 0;
    default: /* with nothing but an order, no move is worse than an inaccuracy */
        return loss > 0
                   ? TYPICAL_SHARE * (double)(made - ranking->moves) / (double)(ranking->count - 1)
                   : 0;
    }
}

static const char *mark_for(double share) {
    return share >= BLUNDER      ? "blunder"
           : share >= MISTAKE    ? "mistake"
           : share >= INACCURACY ? "inaccuracy"
                                 : "ok";
}

/* Luck is what the spawn did to the prospects that the move had earned. */
static void judge_luck(review *r, double prospects) {
    json_t *last = json_array_get(r->moves, json_array_size(r->moves) - 1);
    if (last && !isnan(r->expected)) {
        double luck = prospects - r->expected;
        json_put(last, "luck", number_on(r->scale, luck));
        if (-luck >= BLUNDER * (r->expected + POINTS_AT_STAKE))
            json_put(last, "unlucky", json_true());
    }
    r->expected = NAN;
}

/* For the graph: the final score to be expected, or how things stand for the first seat. */
static double outlook(const parlor_ranking *ranking, const match *m, int seat, double value) {
    double score = (double)match_standing(m).score;
    switch (ranking->scale) {
    case PARLOR_SCALE_POINTS:
        return score + value;
    case PARLOR_SCALE_CHANCES:
        return seat ? 1 - value : value;
    case PARLOR_SCALE_EXACT:
        return seat ? -value : value;
    default:
        return score;
    }
}

static double points_for(const match *m, parlor_move move) {
    game_state after = m->state;
    match_game(m)->play(&after, move, NULL);
    return (double)(match_game(m)->standing(&after).score - match_standing(m).score);
}

static void grade(review *r, const match *m, const step *s, size_t position,
                  const parlor_ranking *ranking) {
    const parlor_ranked *made = entry_for(ranking, s->move);
    double loss = ranking->moves[0].value - made->value;
    double share = share_lost(ranking, made);
    parlor_move best = loss > 0 ? ranking->moves[0].move : s->move;
    json_t *entry = json_pack("{sI sI si}", "seq", (json_int_t)s->seq, "position",
                              (json_int_t)position, "seat", (int)s->seat);
    add_move(entry, "move", m, s->move);
    add_move(entry, "best", m, best);
    json_put(entry, "loss", number_on(ranking->scale, loss));
    json_put(entry, "mark", json_string(mark_for(share)));
    json_put(entry, "outlook",
             number_on(ranking->scale, outlook(ranking, m, s->seat, made->value)));
    if (share >= INACCURACY) {
        parlor_view view;
        match_view(m, &view);
        add_place(entry, &view, best);
    }
    json_array_append_new(r->moves, entry);
    r->penalties[s->seat] += share;
    r->counts[s->seat]++;
    /* Of two in a decided game, the later is the one that could not be made good. */
    if (share >= MAX(r->worst_share, MISTAKE)) {
        r->worst_share = share;
        r->worst_seq = s->seq;
    }
    if (ranking->scale == PARLOR_SCALE_POINTS && s->spawn.weight)
        r->expected = made->value - points_for(m, s->move);
}

int review_step(review *r, const match *before, const step *s, size_t position,
                parlor_error *error) {
    if (!r->moves || (s->type != PARLOR_EVENT_MOVE && s->type != PARLOR_EVENT_OVER))
        r->expected = NAN;
    if (!r->moves)
        r->moves = json_array();
    if (s->type != PARLOR_EVENT_MOVE)
        return 0;
    parlor_ranking ranking;
    parlor_question q = question_about(before, r->cancelled);
    q.effort = r->effort;
    int status = computer_rank(r->coach, &q, &ranking, error);
    if (status < 0)
        return status;
    if (ranking.scale != r->scale)
        r->expected = NAN;
    r->scale = ranking.scale;
    judge_luck(r, ranking.moves[0].value);
    grade(r, before, s, position, &ranking);
    return 0;
}

/* To a tenth. */
static json_t *accuracy_of(const review *r, double penalties, size_t count) {
    double mean = penalties / (double)MAX(count, 1);
    double accuracy = r->scale == PARLOR_SCALE_EXACT ? 1 - mean : exp(-mean / TYPICAL_SHARE);
    return json_real(round(accuracy * 1000) / 10);
}

static void add_totals(json_t *verdict, const json_t *moves) {
    json_t *marks = json_pack("{si si si}", "inaccuracy", 0, "mistake", 0, "blunder", 0);
    json_int_t unlucky = 0;
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const json_t *move = json_array_get(moves, i);
        json_t *count = json_object_get(marks, json_text_at(move, "mark"));
        json_integer_set(count, json_integer_value(count) + 1);
        unlucky += json_is_true(json_object_get(move, "unlucky"));
    }
    json_put(verdict, "marks", marks);
    json_put(verdict, "unlucky", json_integer(unlucky));
}

json_t *review_finish(review *r, const match *end) {
    const parlor_game *game = match_game(end);
    if (!r->moves)
        r->moves = json_array();
    if (game->standing(&end->state).turn == PARLOR_NOBODY)
        judge_luck(r, 0);
    json_t *players = json_array();
    for (int seat = 0; seat < game->seats; seat++)
        json_array_append_new(players,
                              json_pack("{ss so}", "name", end->setup.players[seat], "accuracy",
                                        accuracy_of(r, r->penalties[seat], r->counts[seat])));
    json_t *verdict =
        json_pack("{ss ss ss so so}", "game", end->setup.game->name, "coach",
                  computer_name(r->coach), "scale", scale_names[r->scale], "accuracy",
                  accuracy_of(r, r->penalties[0] + r->penalties[1], r->counts[0] + r->counts[1]),
                  "players", players);
    if (game->flags & PARLOR_GAME_SCORED)
        json_put(verdict, "score", json_integer(match_standing(end).score));
    add_totals(verdict, r->moves);
    if (r->worst_share > 0)
        json_put(verdict, "turning_point", json_integer((json_int_t)r->worst_seq));
    json_put(verdict, "moves", r->moves);
    *r = (review){.coach = r->coach, .effort = r->effort, .cancelled = r->cancelled};
    return verdict;
}
