/* The terminal itself: resizing, suspending, leaving, and terminals that will not do. */
#include "support/terminal.h"
#include "support/test.h"

#include <stdlib.h>

#define PAIR "8,8,0,0/0,0,0,0/0,0,0,0/0,0,0,0"

static terminal *in_shell(const char *type, const char *script) {
    return terminal_start(type, 80, 24, ARGV("sh", "-c", script, PARLOR_PROGRAM));
}

TEST(q_quits_silently) {
    terminal *t = PLAY(NULL);
    await_text(t, "q quit");
    ck_assert(!terminal_is_restored(t));
    terminal_quit(t);
    ck_assert(terminal_is_restored(t));
    ck_assert_str_eq(terminal_text(t), repeated("\n", 24));
}

static const struct {
    const char *keys;
    int signal;
    bool crashes;
} exits[] = {
    {"q", 0, false},    {"\003", 0, false},  {"", SIGTERM, false}, {"", SIGHUP, false},
    {"\034", 0, true},  {"", SIGSEGV, true}, {"", SIGABRT, true},  {"", SIGBUS, true},
    {"", SIGFPE, true}, {"", SIGILL, true},
};

TEST_EACH(every_way_out_leaves_the_terminal_as_it_was, exits) {
    setenv("ASAN_OPTIONS",
           textf("%s:handle_segv=0:handle_sigbus=0:handle_sigfpe=0", getenv("ASAN_OPTIONS")), 1);
    terminal *t = in_shell("xterm-256color", "echo earlier output; exec \"$0\"");
    await_text(t, "q quit");
    terminal_type(t, exits[_i].keys);
    ck_assert_int_eq(kill(t->pid, exits[_i].signal), 0);
    int status = terminal_wait(t);
    if (exits[_i].crashes)
        ck_assert_int_eq(status, 128 + (exits[_i].signal ? exits[_i].signal : SIGQUIT));
    ck_assert(terminal_is_restored(t));
    ck_assert_str_eq(terminal_text(t), textf("earlier output%s", repeated("\n", 24)));
    ck_assert_uint_eq(t->scrolled, 0);
}

TEST(a_closed_terminal_ends_the_program_with_the_game_saved) {
    terminal *t = PLAY("--board", PAIR);
    await_text(t, "q quit");
    terminal_type(t, ARROW_LEFT);
    await_text(t, "Score 16");
    terminal_hang_up(t);
    terminal_wait(t);
    assert_events(file_read(only_log()), "start move");
}

/* sh restores no modes itself, unlike most shells. */
static terminal *suspended_game(void) {
    setenv("PS1", "prompt>", 1);
    setenv("PARLOR", PARLOR_PROGRAM, 1);
    terminal *t = terminal_start("xterm-256color", 80, 24, ARGV("sh", "-i"));
    await_text(t, "prompt>");
    terminal_type(t, "\"$PARLOR\" --board " PAIR "\n");
    await_text(t, "q quit");
    terminal_type(t, "\032");
    await_text(t, "Stopped");
    return t;
}

static void move_and_leave(terminal *t) {
    await_text(t, "Playing Game");
    terminal_type(t, ARROW_LEFT);
    await_text(t, "Score 16");
    ck_assert(!t->cursor_visible);
    terminal_type(t, "q");
    await_text(t, "prompt>");
    WAIT_UNTIL(terminal_is_restored(t));
    terminal_type(t, "exit\n");
    ck_assert_int_eq(terminal_wait(t), 0);
}

TEST(arrows_work_after_suspend_and_fg) {
    terminal *t = suspended_game();
    ck_assert(terminal_is_restored(t));
    terminal_resize(t, 60, 20);
    terminal_type(t, "fg\n");
    move_and_leave(t);
}

TEST(in_the_background_the_terminal_stays_with_the_shell) {
    terminal *t = suspended_game();
    terminal_type(t, "bg; jobs\n");
    await_text(t, "Running");
    ck_assert(terminal_is_restored(t));
    terminal_type(t, "fg\n");
    move_and_leave(t);
}

TEST(resizing_gives_a_compact_board_and_then_a_clean_full_one) {
    terminal *t = PLAY("--no-scores", "--board", "2,4,8,16/32,64,128,256/512,1024,0,0/0,0,0,0");
    await_text(t, "Practice");
    const char *full = textf("%s", terminal_text(t));
    const char *compact = "      Score 0\n"
                          "    Playing Game\n"
                          "  2    4    8    16\n"
                          "  32   64  128  256\n"
                          " 512  1024  .    .\n"
                          "  .    .    .    .\n"
                          "      Practice\n"
                          "n new u undo q quit\n";
    terminal_resize(t, 20, 8);
    await_text(t, compact);
    terminal_resize(t, 19, 8);
    await_text(t, "needs 20x8");
    terminal_resize(t, 1, 1);
    terminal_resize(t, 80, 24);
    await_text(t, full);
}

TEST(a_stale_size_in_the_environment_is_ignored) {
    setenv("LINES", "5", 1);
    setenv("COLUMNS", "10", 1);
    await_text(PLAY(NULL), "Hello");
}

static const struct {
    const char *type;
    const char *script;
    const char *complaint;
} unfit[] = {
    {"dumb", "exec \"$0\" --frontend tty", "'dumb'; set TERM"},
    {"xterm", "exec \"$0\" --frontend tty < /dev/null", "standard input is not one"},
    {"xterm", "exec \"$0\" --frontend tty > /dev/null", "standard output is not one"},
};

TEST_EACH(a_terminal_that_will_not_do_is_a_clear_error, unfit) {
    terminal *t = in_shell(unfit[_i].type, textf("%s 2> errors", unfit[_i].script));
    outcome run = {terminal_wait(t), "", file_read("errors")};
    assert_refused(run, 1, unfit[_i].complaint);
    assert_contains(run.err, "--frontend stdio");
    ck_assert(terminal_is_restored(t));
}

static const char *const unknown_types[] = {"xterm-unheard-of", ""};

TEST_EACH(a_terminal_without_terminfo_is_drawn_as_an_xterm, unknown_types) {
    terminal *t = in_shell(unknown_types[_i], "exec \"$0\" --board " PAIR);
    await_text(t, textf("no terminfo for TERM='%s'; drawing as for xterm", unknown_types[_i]));
    terminal_type(t, ARROW_LEFT);
    await_text(t, "Score 16");
    terminal_quit(t);
    ck_assert(terminal_is_restored(t));
}
