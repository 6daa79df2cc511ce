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

TEST(help_fits_one_screen_and_names_every_subcommand) {
    outcome run = RUN("", "--help");
    assert_clean(run);
    ck_assert_uint_le(count_of(run.out, "\n"), 23);
    const char *commands = RUN("", "help", "commands").out;
    ck_assert_uint_ge(count_of(commands, ".\n"), 16);
    for (size_t i = 1; i <= count_of(commands, "\n"); i++) {
        const char *name = line_of(commands, i) + 2;
        assert_contains(run.out, textf(" %.*s", (int)strcspn(name, " "), name));
    }
    assert_contains(run.out, "  --frontend ");
}

static const struct {
    const char *words, *shown, *left_out;
} topics[] = {
    {"help play", "  --autoplay", "  --rules"},
    {"help 2048", "  --rules", "  --vs"},
    {"TicTacToe --help", "  --vs", "  --rules"},
    {"help spectator", "  --listen", "  --http"},
    {"--frontend tty,web --help", "  --http", "  --listen"},
    {"serve --help", "  --listen", "  --theme"},
    {"arena 2048 --help", "  --rules", "  --listen"},
    {"help bots", "  --timeout", "  --frontend"},
    {"help bot", "parlor help arena", "  --frontend"},
    {"help all", "  --log-budget", "Examples:"},
};

TEST_EACH(each_topic_of_help_has_its_own_options, topics) {
    outcome run = SHELL(textf("\"$0\" %s", topics[_i].words));
    assert_clean(run);
    assert_contains(run.out, topics[_i].shown);
    assert_lacks(run.out, topics[_i].left_out);
}

TEST(a_mistyped_topic_gets_a_suggestion) {
    assert_refused(RUN("", "help", "spectatr"), 2, "did you mean spectator?");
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
