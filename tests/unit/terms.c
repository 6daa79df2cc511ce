/* Terms and days as text. */
#include "kit/present/terms.h"
#include "kit/base/days.h"
#include "support/test.h"

static const struct {
    const char *typed, *written;
    int64_t clock, increment;
} clocks[] = {{"3+2", "3+2", 180000, 2000},   {"0.5+0", "0.5+0", 30000, 0},
              {".25", "0.25+0", 15000, 0},    {"1/3+0.5", "0.333333+0.5", 20000, 500},
              {"0.02+00", "0.02+0", 1200, 0}, {"180+180", "180+180", 10800000, 180000}};

TEST_EACH(a_clock_is_read_and_written_to_the_millisecond, clocks) {
    parlor_terms terms = {0}, again;
    parlor_error error;
    ck_assert_int_eq(terms_take(&terms, "clock", clocks[_i].typed, 0, &error), 0);
    ck_assert_int_eq(terms.clock, clocks[_i].clock);
    ck_assert_int_eq(terms.increment, clocks[_i].increment);
    json_t *written = terms_as_json(&terms);
    ck_assert_str_eq(json_text_at(written, "clock"), clocks[_i].written);
    terms_from_json(written, &again);
    ck_assert(terms_equal(&terms, &again));
    json_decref(written);
}

static const char *const bad_clocks[] = {"",     "+",     "0+0",   "0+5",   "-1+0",
                                         "3+-1", "3+",    "181+0", "3+181", "1e1+0",
                                         "nan",  "3+2+1", "1/0",   "3,5+0", "3."};

TEST_EACH(a_bad_clock_is_refused, bad_clocks) {
    parlor_error error;
    ck_assert_int_eq(terms_take(&(parlor_terms){0}, "clock", bad_clocks[_i], 0, &error),
                     PARLOR_EINVAL);
    assert_contains(error.message, "MINUTES+SECONDS");
}

TEST(days_cross_months_and_weeks_begin_on_monday) {
    ck_assert_int_eq(day_before(20240301), 20240229);
    ck_assert_int_eq(day_monday(20270103), 20261228);
    ck_assert_int_eq(day_monday(20270104), 20270104);
    ck_assert_int_eq(day_of(day_ends(20261231)), 20270101);
    ck_assert_int_eq(day_parse("2026-03-02"), 20260302);
    ck_assert_int_eq(day_parse("2026-02-30"), 0);
}
