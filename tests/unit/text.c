#include "support/test.h"

#include "kit/base/text.h"

#define RIGHT_TO_LEFT_OVERRIDE ((const char[]){'a', '\xE2', '\x80', '\xAE', 'b', 0})

static const char *const good_names[] = {"ada", "Zoë O'Neil", "李雷", "a\u200Db", "🎲", "%s\"; --"};

TEST_EACH(names_in_any_script_are_accepted, good_names) {
    parlor_error error;
    ck_assert_int_eq(name_check(good_names[_i], &error), 0);
}

static const struct {
    const char *name, *cause;
} bad_names[] = {
    {"", "empty"},
    {"   ", "empty"},
    {"\u200D", "empty"},
    {"a\033[2J", "U+001B"},
    {"a\nb", "U+000A"},
    {"a\xC2\x9B", "U+009B"},
    {"a\u2028", "U+2028"},
    {RIGHT_TO_LEFT_OVERRIDE, "U+202E"},
    {"caf\xE9", "UTF-8"},
    {"\xC0\xAF", "UTF-8"},
    {"\xED\xA0\x80", "UTF-8"},
};

TEST_EACH(a_bad_name_is_refused_with_its_cause, bad_names) {
    parlor_error error;
    ck_assert_int_eq(name_check(bad_names[_i].name, &error), PARLOR_EINVAL);
    assert_contains(error.message, bad_names[_i].cause);
}

TEST(a_name_is_limited_in_characters_not_bytes) {
    parlor_error error;
    ck_assert_int_eq(name_check(repeated("🎲", 32), &error), 0);
    ck_assert_int_eq(name_check(repeated("a", 33), &error), PARLOR_EINVAL);
    assert_contains(error.message, "32");
}

static const char *made_safe(const char *text, bool keep_lines) {
    buffer out = {0};
    text_add_safely(&out, text, keep_lines);
    return own_text(&out);
}

TEST(what_a_terminal_would_obey_becomes_a_question_mark) {
    ck_assert_str_eq(made_safe("é\033[1m\xFF\a", false), "é?[1m??");
    ck_assert_str_eq(made_safe(RIGHT_TO_LEFT_OVERRIDE, false), "a?b");
    ck_assert_str_eq(made_safe("a\r\nb", false), "a??b");
    ck_assert_str_eq(made_safe("a\r\nb", true), "a?\nb");
}

TEST(padding_counts_columns) {
    ck_assert_int_eq(text_width("李e\u0301"), 3);
    buffer out = {0};
    text_add_padded(&out, "李", 4);
    text_add_padded(&out, "é", -3);
    text_add_padded(&out, "long", 2);
    ck_assert_str_eq(own_text(&out), "李    élong");
}

TEST(commands_are_trimmed_and_lowered) {
    char typed[] = " \tRIGHT É\r\n", blank[] = " \t ";
    text_lower(typed);
    ck_assert_str_eq(text_trim(typed), "right É");
    ck_assert_str_eq(text_trim(blank), "");
}

TEST(choices_match_whole_words_in_any_case) {
    ck_assert(choice_has("classic|twos", "TWOS"));
    ck_assert(!choice_has("classic|twos", "two"));
    ck_assert(!choice_has("classic|twos", ""));
    buffer out = {0};
    choice_describe(&out, "a|b|c");
    ck_assert_str_eq(own_text(&out), "a, b or c");
}

static const struct {
    const char *word, *message;
} slips[] = {
    {"sede", "no (did you mean --seed?)"},
    {"front", "no (did you mean --frontend?)"},
    {"lisen", "no (did you mean --listen?)"},
    {"banana", "no"},
    {"x", "no"},
};

TEST_EACH(only_a_near_miss_gets_a_suggestion, slips) {
    parlor_error error = {"no"};
    choice_suggest(&error, "seed|frontend|listen", slips[_i].word, "--");
    ck_assert_str_eq(error.message, slips[_i].message);
}
