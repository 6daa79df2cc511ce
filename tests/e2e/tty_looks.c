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

static const char *const themes[] = {"classic", "contrast", "cream", "dark"};

TEST_EACH(every_theme_is_legible_in_256_colours, themes) {
    file_write(CONFIG_FILE, textf("theme = %s\n", themes[_i]));
    terminal *t = show_every_rank("xterm-256color");
    check_tiles(t);
    static const char *const words[] = {"Hello,", "Score", "You reached", "quit"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        ck_assert_msg(contrast(terminal_appearance(t, words[i])) >= 4.5, "%s is faint", words[i]);
}

/* In a window this small a piece is a letter. */
TEST_EACH(pieces_are_legible_also_on_the_winning_line, themes) {
    static const char *const wins[] = {"1\n4\n2\n5\n3\n", "1\n4\n2\n5\n9\n6\n"};
    for (size_t i = 0; i < COUNT_OF(wins); i++) {
        const char *log = textf("log%zu", i);
        assert_clean(RUN(wins[i], "tictactoe", "--vs", "human", "--log", log));
        terminal *t = terminal_start(
            "xterm-256color", 20, 8,
            ARGV(PARLOR_PROGRAM, "replay", log, "--speed", "max", "--theme", themes[_i]));
        await_text(t, "End");
        appearance x = terminal_appearance(t, "X"), o = terminal_appearance(t, "O");
        ck_assert(contrast(x) >= 4.5 && contrast(o) >= 4.5 && x.ground != o.ground);
    }
}

static uint32_t page_of(terminal *t) {
    await_text(t, "q quit");
    return terminal_appearance(t, "quit").ground;
}

TEST(t_cycles_past_a_broken_theme_and_is_remembered) {
    file_write("config/parlor/themes/broken.ini", "text = blue\n");
    file_write("config/parlor/themes/mine.ini", "background = #FFD7FF\n");
    terminal *t = PLAY("--theme", "dark");
    ck_assert_uint_ne(page_of(t), 0xFFD7FF);
    terminal_type(t, "t");
    await_text(t, "broken.ini:1");
    WAIT_UNTIL(page_of(t) == 0xFFD7FF);
    terminal_quit(t);
    ck_assert_uint_eq(page_of(PLAY(NULL)), 0xFFD7FF);
}

TEST(a_remembered_theme_that_is_gone_is_only_a_warning) {
    file_write(DATA_FOLDER "/remembered.json", "{\"theme\":\"gone\"}");
    terminal *t = PLAY(NULL);
    await_text(t, "unknown theme 'gone'");
    terminal_quit(t);
}

TEST(a_wrong_theme_gets_a_suggestion_and_the_list) {
    assert_refused(RUN("", "--theme", "creem"), 2,
                   "(did you mean cream?); choose classic, contrast, cream or dark");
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
    await_text(t, "+262144");
    WAIT_UNTIL(count_of(terminal_text(t), "262144") == 4);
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
