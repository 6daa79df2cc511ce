/* Glicko-2, and when two names are the same. */
#include "store/games/glicko.h"
#include "store/people/likeness.h"
#include "support/test.h"

TEST(glickmans_example_comes_out) {
    const glicko_game games[] = {
        {{1400, 30, 0.06}, 1}, {{1550, 100, 0.06}, 0}, {{1700, 300, 0.06}, 0}};
    glicko after = glicko_update((glicko){1500, 200, 0.06}, games, COUNT_OF(games));
    /* The paper rounds as it goes, and so gets 1464.06 where the exact value is 1464.0507. */
    ck_assert_double_eq_tol(after.rating, 1464.06, 0.01);
    ck_assert_double_eq_tol(after.deviation, 151.52, 0.005);
    ck_assert_double_eq_tol(after.volatility, 0.05999, 0.00001);
}

TEST(an_upset_raises_volatility_and_stays_finite) {
    glicko after = glicko_update((glicko){1000, 50, 0.06}, &(glicko_game){{3000, 50, 0.06}, 1}, 1);
    ck_assert_double_gt(after.volatility, 0.06);
    ck_assert_double_gt(after.rating, 1010);
    ck_assert_double_lt(after.rating, 1020);
}

TEST(rest_widens_the_deviation_up_to_a_newcomers) {
    ck_assert_double_eq_tol(glicko_rest((glicko){1500, 200, 0.06}, 1).deviation, 200.27, 0.005);
    ck_assert_double_eq(glicko_rest((glicko){1500, 200, 0.06}, 5000).deviation, 350);
}

static bool are_same(const char *first, const char *second) {
    likeness a, b;
    likeness_of(first, &a);
    likeness_of(second, &b);
    return likeness_is_shared(&a, &b);
}

static const char *const same[][2] = {
    {"Alice", "ALICE"},      {"Zo\u00EB", "Zoe\u0308"},
    {"Alice", "\u0410lice"}, {"Bob", "\u0412\u043Eb"},
    {"Bill", "BiIl"},        {"Bill", "Bi11"},
    {"Bob", "B0b"},          {"Ada", "\uFF21\uFF44\uFF41"},
    {"Ada", "A\u200Dda"},    {"Stra\u00DFe", "STRASSE"},
    {"A da", "A\u00A0 da"},  {"Tom", "Torn"},
    {"Ada", "\U0001D400da"}, {"\u039F\u03C4\u03BF", "\u03BF\u03A4\u039F"},
};

TEST_EACH(names_that_look_alike_are_the_same, same) {
    ck_assert(are_same(same[_i][0], same[_i][1]));
    ck_assert(are_same(same[_i][1], same[_i][0]));
}

static const char *const different[][2] = {
    {"Ali", "All"}, {"Zoe", "Zo\u00EB"}, {"ann1", "ann2"}, {"\u5C71", "\u5DDD"}};

TEST_EACH(other_names_are_not, different) {
    ck_assert(!are_same(different[_i][0], different[_i][1]));
}
