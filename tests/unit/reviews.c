/* What reviews make of whole games. */
#include "support/pupils.h"
#include "support/test.h"

#include <math.h>

TEST(accuracy_follows_the_score) {
    enum { KINDS = PUPILS - 1, GAMES = 4 * KINDS };
    computers *players = test_computers();
    double accuracies[GAMES], scores[GAMES];
    for (size_t i = 0; i < GAMES; i++) {
        const review *r = pupil_play(players, &pupils[i % KINDS], i + 1);
        accuracies[i] = review_accuracy(r, 0);
        scores[i] = (double)r->score;
    }
    ck_assert_double_ge(rank_correlation(accuracies, scores, GAMES), 0.8);
}

TEST(the_turning_point_is_neither_the_last_gasp_nor_made_good) {
    enum { GAMES = 30 };
    computers *players = test_computers();
    int at_the_end = 0;
    for (size_t i = 0; i < GAMES; i++) {
        const review *r = pupil_play(players, &pupils[i % 5], i + 1);
        const graded_move *end = r->moves + r->count, *point = r->turning_point;
        ck_assert_ptr_nonnull(point);
        at_the_end += end - point <= 2;
        while (++point < end)
            if (point->has_risen)
                ck_abort_msg("game %zu has a larger tile after its turning point", i + 1);
    }
    ck_assert_int_le(at_the_end, GAMES / 3);
}

TEST(the_moments_are_in_order_and_have_the_turning_point) {
    review *r = pupil_play(test_computers(), &pupils[2], 1);
    review_explain(r);
    ck_assert_uint_eq(json_array_size(r->moments), MOST_MOMENTS);
    int turning_points = 0;
    for (size_t i = 0; i < MOST_MOMENTS; i++) {
        const json_t *moment = json_array_get(r->moments, i);
        const graded_move *g = r->moves + json_number_at(moment, "index");
        turning_points += g == r->turning_point;
        assert_field(moment, "played.move", g->name);
        assert_field(json_array_get(json_object_get(moment, "line"), 0), "move", g->best);
        assert_contains(field(moment, "played.cost"), "The chance to reach 2048 is ");
        if (i)
            ck_assert_int_ge(json_number_at(moment, "number"),
                             json_number_at(json_array_get(r->moments, i - 1), "number") + 3);
    }
    ck_assert_int_eq(turning_points, 1);
}

static float share_as_worth(const void *user, const graded_move *g) {
    return g->share;
}

TEST(an_inaccuracy_does_not_hide_the_blunder_that_follows_it) {
    const graded_move moves[] = {{.mark = MARK_INACCURACY, .share = 0.02F},
                                 {.mark = MARK_MISTAKE, .share = 0.1F},
                                 {.mark = MARK_BLUNDER, .share = 0.9F}};
    const graded_move *chosen[MOST_MOMENTS];
    moment_choice choice = {moves, COUNT_OF(moves), moves, 3, share_as_worth, NULL};
    ck_assert_uint_eq(moments_choose(&choice, chosen), 2);
    ck_assert_ptr_eq(chosen[0], &moves[0]);
    ck_assert_ptr_eq(chosen[1], &moves[2]);
}

TEST(an_end_that_the_move_made_likely_is_no_bad_luck) {
    computers *players = test_computers();
    int likely_ends = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        const review *r = pupil_play(players, &pupils[0], seed);
        const graded_move *last = &r->moves[r->count - 1];
        bool is_likely = last->loss > 0.8 * last->prospects && last->luck < -POINTS_AT_STAKE;
        likely_ends += is_likely;
        ck_assert(!is_likely || !last->unlucky);
    }
    ck_assert_int_gt(likely_ends, 0);
}

TEST_TIMES(a_seat_that_has_not_moved_has_no_accuracy, 2) {
    static const atomic_bool never = false;
    parlor_error error;
    match *m = match_of("tictactoe", 1);
    review r = {.coach = computers_coach(test_computers(), NULL, &m->setup, &error),
                .effort = USUAL_EFFORT,
                .cancelled = &never};
    bool first_moves = _i;
    if (first_moves) {
        step s;
        match_propose(m, match_game(m)->parse_move(&m->state, "b2"), &s);
        ck_assert_int_eq(review_step(&r, m, &s, 1, &error), 0);
        match_make(m, "b2");
    }
    review_finish(&r, m);
    ck_assert(isnan(review_accuracy(&r, 1)));
    ck_assert_int_eq(!isnan(review_accuracy(&r, 0)), first_moves);
    ck_assert_int_eq(!isnan(review_accuracy(&r, PARLOR_NOBODY)), first_moves);
    review_free(&r);
}
