/* config.ini: what it sets, how it gives way to flags, and how it is refused. */
#include "support/games.h"

#include <fcntl.h>
#include <sys/stat.h>

#define THREE "2,0,0/0,0,0/0,0,4"
#define BYTES(text)                                                                                \
    { text, sizeof(text) - 1 }

static const struct {
    const char *bytes;
    size_t length;
} spellings[] = {
    BYTES("size = 5\nname = Ada L\n"),
    BYTES("\xEF\xBB\xBFsize=5\r\nname=Ada L\r\n"),
    BYTES("size = 5\rname = Ada L"),
    BYTES("size\u00A0=\u00A05\nname =\u00A0Ada\u00A0L\n"),
    BYTES("name = Ada L\n\f\n\vsize = 5\n"),
    BYTES("SIZE = 5\nName: Ada L\n"),
    BYTES("size = \"5\" ; five\nname = 'Ada L'\n"),
    BYTES("--size = 5\nname = “Ada L”\n"),
    BYTES("  size = 5\n\t\tname = Ada L  \n"),
    BYTES("# mine\n[General]\n\nname = Ada L # me\n[ 2048 ]\nsize = 5\nseed =\n"),
    BYTES("\xFF\xFEs\0i\0z\0e\0=\0005\0\n\0n\0a\0m\0e\0=\0A\0d\0a\0 \0L\0"),
};

TEST_EACH(spelling_does_not_change_the_meaning, spellings) {
    file_write_bytes(CONFIG_FILE, spellings[_i].bytes, spellings[_i].length);
    outcome run = RUN("", NULL);
    assert_clean(run);
    assert_contains(run.out, "\"size\":5");
    assert_contains(run.out, "\"players\":[\"Ada L\"]");
}

TEST(a_page_break_does_not_join_lines) {
    file_write(CONFIG_FILE, "name = Ada\n\fstray\nsize = 5\n");
    assert_refused(RUN("", NULL), 2, "config.ini:2: expected NAME = VALUE");
}

TEST(long_lines_are_whole_and_count_once) {
    const char *folder = repeated("folder/", 60);
    file_write(textf("%skeep", folder), "");
    file_write(CONFIG_FILE, textf("; %s\nlog = ~/%sgame.jsonl\n", repeated("a=b ", 200), folder));
    assert_clean(RUN("left\n", NULL));
    assert_holds(textf("%sgame.jsonl", folder));
    file_append(CONFIG_FILE, "size = 2\n");
    assert_refused(RUN("", NULL), 2, "config.ini:3: size must be");
}

static const char *const faults[][2] = {
    {"szie = 5", "unknown setting 'szie' (did you mean size?)"},
    {"rules = clasic", "rules must be classic or twos, not 'clasic' (did you mean classic?)"},
    {"no-log = maybe", "no-log must be yes or no"},
    {"daily", "expected NAME = VALUE"},
    {"[2048", "expected NAME = VALUE"},
    {"name = \"ada", "the value begins with \" but"},
    {"name = a\033b", "a name cannot hold the control character"},
    {"seed = -1", "seed must be a whole number"},
    {"theme = drak", "unknown theme 'drak' (did you mean dark?)"},
    {"game = tictacto", "unknown game 'tictacto'"},
    {"frontend = stdio, spectater", "unknown frontend 'spectater'"},
    {"help = yes", "help is a flag only"},
    {"board = @missing", "cannot read missing"},
    {"board = 33,0,0,0" EMPTY_ROWS, ""},
    {"vs = prefect\ngame = tictactoe", "no computer player 'prefect'"},
    {"speed = fast", ""},
    {"listen = 99999", ""},
};

TEST_EACH(a_bad_line_is_named_and_help_still_works, faults) {
    file_write(CONFIG_FILE, textf("; settings\n\n%s\nsize = 4\n", faults[_i][0]));
    assert_refused(RUN("", NULL), 2, textf("config.ini:3: %s", faults[_i][1]));
    assert_clean(RUN("", "--help"));
}

static const char *const faults_of_hosts[] = {
    "log-budget = 1G",          "hold = 1m",
    "max-connections = 0",      "trust-proxy = nginx",
    "public-url = example.org", "public-url = https://example.org/game",
    "max-guesses = few"};

TEST_EACH(a_value_that_is_checked_only_when_it_is_used_is_named_too, faults_of_hosts) {
    file_write(CONFIG_FILE, textf("[serve]\nlisten = 0\n%s\nhttp = 0\n", faults_of_hosts[_i]));
    assert_refused(RUN("", "serve"), 2, "config.ini:3: ");
}

TEST(a_bad_flag_is_not_blamed_on_the_file) {
    file_write(CONFIG_FILE, "hold = 5\nlisten = 0\nhttp = 0\n");
    assert_refused(RUN("", "serve", "--hold", "1m"), 2, "parlor: --hold must be");
}

static const struct {
    const char *config, *flag, *expected;
} contests[] = {
    {"size = 5", "--size=3", "\"size\":3"},
    {"daily = on", "--seed=7", "\"seed\":\"7\""},
    {"seed = 7\ndaily = false", "--new", "\"seed\":\"7\""},
    {"size = 3\nboard = " THREE, "--new", "[[2,0,0],[0,0,0],[0,0,4]]"},
    {"size = 3\nboard = " THREE, "--size=5", "\"size\":5"},
    {"size = 5", "--board=2,0,0,0" EMPTY_ROWS, "\"size\":4"},
    {"size = 3", "--board=" THREE, "\"size\":3"},
    {"frontend = stdio, logger", "--no-log", "\"start\""},
    {"seed = 7\nnew = yes\ndaily = yes\nno_log = yes", "--resume", "\"start\""},
    {"listen = 0\nspeed = 2\nvs = hard", "--new", "\"game\":\"2048\""},
    {"game = TicTacToe\nsize = 5\nvs = human", "--new", "\"vs\":\"human\""},
    {"game = tictactoe", "2048", "\"game\":\"2048\""},
    {"game = tictactoe", "--size=5", "\"size\":5"},
    {"[tictactoe]\nname = x\n[mine]\nname = ada\n[replay]\nname = r", "2048", "[\"ada\"]"},
    {"[tictactoe]\nname = x\n[mine]\nname = ada", "tictactoe", "[\"x\","},
};

TEST_EACH(flags_win_and_other_defaults_are_ignored, contests) {
    file_write(CONFIG_FILE, contests[_i].config);
    outcome run = RUN("", contests[_i].flag);
    assert_clean(run);
    assert_contains(run.out, contests[_i].expected);
}

TEST(a_log_flag_overrules_no_log) {
    file_write(CONFIG_FILE, "no-log = yes\nlast = yes\n");
    assert_clean(RUN(circling(4), NULL));
    ck_assert_uint_eq(log_count(), 0);
    assert_clean(RUN(circling(4), "--log", "game.jsonl"));
    assert_holds("game.jsonl");
    assert_clean(RUN("", "replay", "game.jsonl", "--speed", "max"));
}

TEST(a_board_can_come_from_a_file) {
    file_write("start.txt", "2.0 0 0\n0 0 0\n0 0 4\n");
    file_write(CONFIG_FILE, "size = 3\nboard = @~/start.txt\n");
    assert_contains(RUN("", NULL).out, "[[2,0,0],[0,0,0],[0,0,4]]");
}

static void backdate(const char *path, time_t seconds) {
    ck_assert_int_eq(utimensat(AT_FDCWD, path, (struct timespec[]){{seconds, 0}, {seconds, 0}}, 0),
                     0);
}

TEST(the_later_of_a_remembered_name_and_a_configured_one_wins) {
    assert_clean(RUN("", "--name", "bob"));
    file_write(CONFIG_FILE, "name = ada\n");
    backdate(DATA_FOLDER "/remembered.json", 2000);
    assert_contains(RUN("", NULL).out, "[\"ada\"]");
    backdate(CONFIG_FILE, 1000);
    assert_contains(RUN("", NULL).out, "[\"bob\"]");
}
