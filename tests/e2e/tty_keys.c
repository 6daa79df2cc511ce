/* Other layouts, the keypad, and keys that the user has moved. */
#include "support/terminal.h"
#include "support/test.h"

#define MIDDLE "0,0,0,0/0,8,0,0/0,0,0,0/0,0,0,0"

static const char *logged_moves(void) {
    buffer moves = {0};
    for (const char *at = file_read(only_log()); (at = strstr(at, "\"move\":\""));) {
        at += strlen("\"move\":\"");
        buffer_join(&moves, " ", textf("%.*s", (int)strcspn(at, "\""), at));
    }
    return own_text(&moves);
}

static const struct {
    const char *setting, *slides, *quit;
} layouts[] = {
    {"", "цфыв", "й"},
    {"", "ЦФІВ", "Й"},
    {"", "8426", "q"},
    {"", "\033Ox\033Ot\033Or\033Ov", "q"},
    {"up=z left=q quit=a previous-mistake=w", "zQsd", "a"},
    {"up=é, down=X, quit=ж", "Éaxd", "Ж"},
};

TEST_EACH(the_tiles_slide_up_left_down_and_right, layouts) {
    file_write(CONFIG_FILE, textf("keys = %s\n", layouts[_i].setting));
    terminal *t = PLAY("--seed", "1", "--board", MIDDLE);
    await_text(t, " quit");
    terminal_type(t, textf("%s%s", layouts[_i].slides, layouts[_i].quit));
    ck_assert_int_eq(terminal_wait(t), 0);
    ck_assert_str_eq(logged_moves(), "up left down right");
}

TEST(cyrillic_letters_answer_questions_and_stay_letters_in_a_name) {
    terminal *t = PLAY("--board", "8,8,0,0/0,0,0,0/0,0,0,0/0,0,0,0", "--name", "ada");
    await_text(t, "q quit");
    terminal_type(t, "фт");
    await_text(t, "y/n");
    terminal_type(t, "н");
    await_text(t, "Score 0");
    terminal_type(t, "ь");
    await_text(t, "Rules and keys");
    terminal_type(t, textf("\033[<0;30;%dM", terminal_row_of(t, "Name") + 1));
    await_text(t, "Your name");
    terminal_type(t, "\025Яков\r");
    await_text(t, "Rules and keys");
    terminal_type(t, "ь");
    await_text(t, "Hello, Яков!");
    terminal_quit(t);
}

TEST(the_help_shows_the_keys_in_force_and_a_freed_key_does_nothing) {
    terminal *t = PLAY("--board", MIDDLE, "--keys", "up=z left=q quit=x menu=t");
    await_text(t, "zqsd hjkl move");
    await_text(t, "x quit");
    terminal_type(t, "wa");
    terminal_type(t, ARROW_DOWN);
    await_text(t, "Practice");
    WAIT_UNTIL(log_count() && *logged_moves());
    terminal_type(t, "?");
    await_text(t, "(no key)          next theme");
    await_text(t, "t                 menu");
    terminal_type(t, "x");
    ck_assert_int_eq(terminal_wait(t), 0);
    ck_assert_str_eq(logged_moves(), "down");
}

static const struct {
    const char *setting, *cause;
} mistakes[] = {
    {"left=q", "q is taken for left, so quit needs another key"},
    {"lefft=f", "no action 'lefft' (did you mean left?)"},
    {"left=f up=F", "left and up have the same key"},
    {"left=f left=g", "left is given twice"},
    {"left=space", "left needs one character, not 'space'"},
    {"left=", "left needs one character"},
    {"left=?", "'?' has a fixed use"},
    {"left f", "pairs without spaces"},
};

TEST_EACH(a_mistake_in_the_keys_is_named_with_its_line, mistakes) {
    assert_refused(RUN("", "--frontend", "tty", "--keys", mistakes[_i].setting), 2,
                   mistakes[_i].cause);
    file_write(CONFIG_FILE, textf("name = Ada\nkeys = %s\n", mistakes[_i].setting));
    outcome run = RUN("", NULL);
    assert_refused(run, 2, mistakes[_i].cause);
    assert_contains(run.err, "config.ini:2: ");
}
