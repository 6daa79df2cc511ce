/* Theme files, and the contrast of the installed ones as they are written. */
#include "kit/present/theme.h"
#include "support/test.h"

static const theme_folders folders = {"config", "data", PARLOR_BUILD "/share/parlor"};
static const char *const installed[] = {"classic", "contrast", "cream", "dark"};

static theme load(const char *name) {
    theme t;
    parlor_error error = {""};
    int status = theme_load(&folders, name, &t, &error);
    ck_assert_msg(status == 0, "%s", error.message);
    return t;
}

static void check_legible(theme_colour text, theme_colour ground) {
    double ratio = colour_contrast(text.value, ground.value);
    ck_assert_msg(ratio >= 4.5, "#%06X on #%06X has contrast %.2f", text.value, ground.value,
                  ratio);
}

TEST(contrast_is_the_wcag_ratio) {
    ck_assert_double_eq_tol(colour_contrast(0x000000, 0xFFFFFF), 21, 1e-9);
    ck_assert_double_eq_tol(colour_contrast(0xFFFFFF, 0x767676), 4.54, 0.01);
}

TEST_EACH(everything_is_legible_as_written, installed) {
    theme t = load(installed[_i]);
    const theme_colour lettered[] = {t.accent,  t.empty,  t.counter,   t.good,     t.bad,
                                     t.neutral, t.cursor, t.pieces[0], t.pieces[1]};
    for (size_t i = 0; i < COUNT_OF(lettered); i++)
        check_legible(theme_lettering(&t, lettered[i].value), lettered[i]);
    for (size_t i = 0; i < THEME_RANKS; i++)
        check_legible(theme_lettering(&t, t.tiles[i].value), t.tiles[i]);
    for (size_t seat = 0; seat < PARLOR_MAX_SEATS; seat++)
        check_legible(
            (theme_colour){.value = colour_legible(t.pieces[seat].value, t.winning.value)},
            t.winning);
    check_legible(t.text, t.background);
    check_legible(t.dim, t.background);
    ck_assert(t.dark == (colour_contrast(t.background.value, 0) < 4.5));
}

TEST(the_contrast_theme_needs_no_sense_of_hue) {
    theme t = load("contrast");
    for (size_t i = 1; i < THEME_RANKS; i++)
        ck_assert_double_ge(colour_contrast(t.tiles[i - 1].value, t.tiles[i].value), 3);
    ck_assert_double_ge(colour_contrast(t.pieces[0].value, t.pieces[1].value), 3);
}

TEST(cream_has_its_five_colours) {
    theme t = load("cream");
    ck_assert(t.text.value == 0x221C1B && t.grid.value == 0x221C1B);
    ck_assert(t.background.value == 0xF4EDEA && t.accent.value == 0xF0C293);
    ck_assert(t.pieces[0].value == 0xA54657 && t.pieces[1].value == 0x60A561);
}

TEST(a_user_theme_takes_the_rest_from_its_scheme) {
    file_write("data/themes/Night.ini",
               "tile2 = #1aF ; blue\r\n  Scheme = \"Dark\"\r\ngrid=102030 17");
    theme t = load("NIGHT");
    ck_assert(t.dark && t.tiles[1].value == 0x11AAFF && t.grid.index == 17);
    ck_assert_uint_eq(t.background.value, load("dark").background.value);
    file_write("config/themes/cream.ini", "text = #010203\n");
    ck_assert_uint_eq(load("cream").text.value, 0x010203);
    buffer names = {0};
    theme_names(&folders, &names);
    ck_assert_str_eq(own_text(&names), "classic|contrast|cream|dark|night");
}

static const char *const faults[][2] = {
    {"bord = #123456", "unknown key 'bord' (did you mean board?)"},
    {"tile2048 = #123456", "unknown key 'tile2048'; tiles go by rank"},
    {"text = #12345", "text must be a colour"},
    {"text = #123456 300", "text must be a colour"},
    {"scheme = dim", "scheme must be light or dark"},
};

TEST_EACH(a_bad_line_is_named, faults) {
    theme t;
    parlor_error error;
    file_write("config/themes/mine.ini", textf("[page]\n%s\n", faults[_i][0]));
    ck_assert_int_eq(theme_load(&folders, "mine", &t, &error), PARLOR_EINVAL);
    assert_contains(error.message, textf("mine.ini:2: %s", faults[_i][1]));
}
