#include "support/test.h"

static const char *const not_numbers[] = {
    "", "-1", "+1", " 1", "1 ", "0x10", "1e3", "1.0", "18446744073709551616"};

TEST_EACH(a_number_is_only_digits, not_numbers) {
    uint64_t number;
    ck_assert(!parse_number(not_numbers[_i], &number));
}

TEST(numbers_use_all_64_bits) {
    uint64_t number;
    ck_assert(parse_number("18446744073709551615", &number));
    ck_assert_uint_eq(number, UINT64_MAX);
}

TEST(text_is_never_cut_inside_a_character) {
    for (size_t size = 1; size <= sizeof "aé李z"; size++) {
        char text[sizeof "aé李z"];
        print_into(text, size, "%s", "aé李z");
        assert_contains("||a|aé|aé李|aé李z|", textf("|%s|", text));
        ck_assert_uint_lt(strlen(text), size);
        ck_assert_uint_ge(strlen(text) + sizeof "李", size);
    }
}

/* Every stored seed depends on these. */
TEST(the_generator_is_split_mix_64) {
    ck_assert_uint_eq(split_mix(0, 1), 0xE220A8397B1DCDAFU);
    ck_assert_uint_eq(split_mix(0, 2), 0x6E789E6AA1B965F4U);
}
