/* Flags, usage errors, names and ways out. */
#include "support/games.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

static const struct {
    const char *first, *second, *cause;
} mistakes[] = {
    {"--sede", "1", "--sede"},
    {"--seed", NULL, "--seed"},
    {"--seed", "-1", "-1"},
    {"--seed", "soon", "soon"},
    {"--seed", "18446744073709551616", "18446744073709551616"},
    {"--size", "2", "size"},
    {"--size", "9", "size"},
    {"--rules", "threes", "classic"},
    {"--board", "64,0,0,0/0,3,0,0/0,0,0,0/0,0,0,0", "row 2: '3'"},
    {"--board", "2,0,0/0,0,0", "must be square"},
    {"--board", "0,0,0,0" EMPTY_ROWS, "empty"},
    {"--board", "@absent.txt", "absent.txt"},
    {"--name", "a\033[2Jb", "name"},
    {"--name", "a name of thirty-three characters", "32"},
    {"--listen", "65536", "65536"},
    {"chess", NULL, "chess"},
    {"replay", NULL, "replay"},
    {"verify", NULL, "verify"},
    {"watch", NULL, "watch"},
};

TEST_EACH(wrong_usage_is_one_line_and_status_2, mistakes) {
    outcome run = RUN("", mistakes[_i].first, mistakes[_i].second);
    assert_refused(run, 2, mistakes[_i].cause);
    assert_lacks(run.err, "\033");
    ck_assert_str_eq(run.out, "");
    ck_assert_uint_eq(log_count(), 0);
}

TEST(an_error_never_passes_on_control_characters) {
    outcome run = RUN("", "--\033[2J\nflag");
    assert_refused(run, 2, "flag");
    assert_lacks(run.err, "\033");
}

TEST(help_lists_subcommands_and_the_options_of_plugins) {
    outcome run = RUN("", "--help");
    assert_clean(run);
    const char *const *wanted = ARGV("replay", "verify", "watch", "scores", "--frontend", "--seed",
                                     "--rules", "--listen", "--log");
    for (; *wanted; wanted++)
        assert_contains(run.out, *wanted);
}

TEST(a_board_is_read_from_a_file_as_any_editor_saves_it) {
    file_write("board.txt", "\uFEFF2,0,4\r\n0,0,0\r\n0,8,0\r\n");
    outcome run = RUN("", "--size", "3", "--board", "@board.txt");
    assert_clean(run);
    ck_assert_str_eq(board_of(event_at(run.out, 0)), "2,0,4/0,0,0/0,8,0");
}

static const char *player_of(outcome run) {
    assert_clean(run);
    return field(event_at(run.out, 0), "players");
}

TEST(the_name_is_the_login_name_until_another_is_given) {
    const char *login = textf("%s", getpwuid(getuid())->pw_name);
    setenv("USER", login, 1);
    setenv("LOGNAME", login, 1);
    ck_assert_str_eq(player_of(RUN("", NULL)), textf("[\"%s\"]", login));
    ck_assert_str_eq(player_of(RUN("", "--name", "Zoë \"Z\" ;#")), "[\"Zoë \\\"Z\\\" ;#\"]");
    ck_assert_str_eq(player_of(RUN("", NULL)), "[\"Zoë \\\"Z\\\" ;#\"]");
}

TEST(without_xdg_variables_data_goes_below_home) {
    unsetenv("XDG_DATA_HOME");
    assert_clean(RUN(circling(8), "--seed", "1"));
    ck_assert(file_exists(".local/share/parlor/logs"));
    ck_assert(file_exists(".local/share/parlor/scores.db"));
}

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};

TEST_EACH(a_signal_is_a_clean_way_out, signals) {
    process *player = START("--seed", "1");
    stream_expect(player->io, "start");
    make_moves(player, 2);
    assert_clean(process_kill(player, signals[_i]));
    assert_events(file_read(only_log()), "start move move");
}
