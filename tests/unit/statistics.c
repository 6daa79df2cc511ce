/* The arena's sums, against printed tables and cases that can be worked by hand. */
#include "arena/statistics.h"
#include "kit/base/ranking.h"
#include "support/test.h"

#include <math.h>

static const struct {
    size_t freedom;
    double t, doubt;
} students[] = {{9, 2.262, 0.05},   {10, 2.228, 0.05},   {10, 3.169, 0.01}, {29, 2.756, 0.01},
                {120, 1.980, 0.05}, {5000, 1.960, 0.05}, {1, 100, 0.5},     {3, 100, 0.125}};

TEST_EACH(doubt_is_students_but_no_less_than_that_of_the_signs, students) {
    estimate lead = {students[_i].freedom + 1, 2 * students[_i].t, 2};
    ck_assert_double_eq_tol(estimate_doubt(lead), students[_i].doubt, 0.0002);
}

TEST(holm_stops_at_the_first_doubt_that_is_too_large) {
    bool is_real[4];
    doubts_settle((double[]){0.04, 0.012, 0.016, 0.03}, 4, is_real);
    ck_assert(!is_real[0] && is_real[1] && is_real[2] && !is_real[3]);
}

TEST(equals_are_seldom_found_to_differ) {
    enum { TRIALS = 2000, FIELD = 6, ROUNDS = 20 };
    dice d = {1, 0};
    int misled = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double scores[FIELD][ROUNDS], doubts[FIELD * FIELD];
        bool is_real[FIELD * FIELD], any = false;
        size_t count = 0;
        for (size_t i = 0; i < FIELD; i++) {
            for (size_t round = 0; round < ROUNDS; round++)
                scores[i][round] = (double)(dice_roll(&d, 100) * dice_roll(&d, 100));
            for (size_t j = 0; j < i; j++)
                doubts[count++] = estimate_doubt(estimate_of(scores[i], scores[j], ROUNDS));
        }
        doubts_settle(doubts, count, is_real);
        while (count)
            any |= is_real[--count];
        misled += any;
    }
    ck_assert_int_gt(misled, TRIALS / 100);
    ck_assert_int_le(misled, TRIALS / 20);
}

TEST(three_to_one_is_191_points_and_a_sweep_is_finite) {
    double ratings[2], errors[2];
    ratings_fit((double[]){0, 750, 250, 0}, (double[]){0, 1000, 1000, 0}, 2, ratings, errors);
    ck_assert_double_eq_tol(ratings[0] - ratings[1], 400 * log10(3), 1.5);
    ck_assert_double_eq_tol(ratings[0] + ratings[1], 3000, 1.5);
    ratings_fit((double[]){0, 10, 0, 0}, (double[]){0, 10, 10, 0}, 2, ratings, errors);
    ck_assert(ratings[0] > 1700 && ratings[0] < 2000);
}
