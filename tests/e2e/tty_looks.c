/* Tiles and text stay legible at every size, in every kind of terminal. */
#include "support/terminal.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

static const char every_rank[] = "2,4,8,16,32/64,128,256,512,1024/2048,4096,8192,16384,32768/"
                                 "65536,131072,262144,524288,1048576/2097152,0,0,0,0";
enum { RANKS = 21 };

static double luminance(uint32_t colour) {
    static const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (size_t i = 0; i < COUNT_OF(weights); i++, colour >>= 8) {
        double share = (colour & 0xFF) / 255.0;
        sum += weights[i] * (share <= 0.04045 ? share / 12.92 : pow((share + 0.055) / 1.055, 2.4));
    }
    return sum;
}

static double contrast(appearance look) {
    double a = luminance(look.text) + 0.05, b = luminance(look.ground) + 0.05;
    return MAX(a, b) / MIN(a, b);
}

static bool alike(appearance a, appearance b) {
    return a.ground == b.ground && a.bold == b.bold && a.underlined == b.underlined;
}

static const struct {
    const char *type;
    const char *no_color;
    const char *locale;
} kinds[] = {
    {"xterm-256color", "", "C.UTF-8"},
    {"xterm-256color", "", "C"},
    {"tmux-256color", "", "C.UTF-8"},
    {"xterm", "", "C.UTF-8"},
    {"linux", "", "C"},
    {"xterm-256color", "1", "C.UTF-8"},
    {"vt100", "", "C"},
};

static terminal *show_every_rank(const char *type) {
    terminal *t =
        terminal_start(type, 100, 30, ARGV(PARLOR_PROGRAM, "--size", "5", "--board", every_rank));
    await_text(t, "q quit");
    return t;
}

static void check_tiles(terminal *t) {
    appearance tiles[RANKS + 1];
    for (int rank = 1; rank <= RANKS; rank++) {
        const char *label = textf("%d", 1 << rank);
        tiles[rank] = terminal_appearance(t, label);
        ck_assert_msg(contrast(tiles[rank]) >= 4.5, "%s has contrast %.2f", label,
                      contrast(tiles[rank]));
        for (int lower = MAX(rank - 4, 1); lower < rank; lower++)
            ck_assert_msg(!alike(tiles[lower], tiles[rank]), "%s looks like %d", label, 1 << lower);
    }
}

TEST_EACH(neighbouring_tiles_differ_and_all_are_legible, kinds) {
    setenv("NO_COLOR", kinds[_i].no_color, 1);
    setenv("LC_ALL", kinds[_i].locale, 1);
    terminal *t = show_every_rank(kinds[_i].type);
    check_tiles(t);
    ck_assert(contrast(terminal_appearance(t, "Score")) >= 4.5);
    terminal_quit(t);
    assert_lacks(buffer_text(&t->output), "\033]");
}

TEST(no_color_sends_no_colour) {
    setenv("NO_COLOR", "1", 1);
    const char *sent = buffer_text(&show_every_rank("xterm-256color")->output);
    for (int code = 30; code <= 48; code++)
        if (code != 39)
            ck_assert(!strstr(sent, textf("[%dm", code)) && !strstr(sent, textf("[%d;5;", code)));
}

TEST(a_locale_without_utf8_gets_only_ascii) {
    setenv("LC_ALL", "C", 1);
    terminal *t = PLAY("--name", "Zoë");
    await_text(t, "Hello, Zo?!");
    await_text(t, "arrows wasd hjkl move");
    for (const char *byte = buffer_text(&t->output); *byte; byte++)
        ck_assert_uint_lt((unsigned char)*byte, 0x80);
}

TEST(a_name_of_the_greatest_length_is_shown_as_text) {
    const char *name = textf("%%s%%n 日本語 %s", repeated("é", 23));
    await_text(PLAY("--name", name), textf("Hello, %s!", name));
}

TEST(a_six_digit_tile_is_whole_until_it_cannot_fit) {
    terminal *t = PLAY("--board", "131072,131072,0,0/0,0,0,0/0,0,0,0/0,0,0,0");
    await_text(t, "q quit");
    terminal_type(t, ARROW_LEFT);
    await_text(t, "You reached 262144");
    await_no_text(t, "131072");
    await_text(t, "Score 262144");
    WAIT_UNTIL(count_of(terminal_text(t), "262144") == 3);
    terminal_resize(t, 20, 8);
    await_text(t, "262k");
}

TEST_TIMES(every_size_fits_80_by_24, 6) {
    int size = 3 + _i;
    const char *row = textf("%s131072", repeated("131072,", (size_t)size - 1));
    const char *board = textf("%s%s", repeated(textf("%s/", row), (size_t)size - 1), row);
    terminal *t = PLAY("--size", textf("%d", size), "--board", board, "--listen", "0");
    await_text(t, "spectator: listening on");
    const char *screen = terminal_text(t);
    ck_assert_int_eq((int)count_of(screen, "131072 ") + (int)count_of(screen, "131072\n"),
                     size * size);
    assert_contains(screen, "Hello");
    assert_contains(screen, "q quit");
}
