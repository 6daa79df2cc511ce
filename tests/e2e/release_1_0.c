/* The two promises, for 1.0: what was written against it works, and what it stored opens. */
#include "support/games.h"
#include "support/hosting.h"
#include "support/ledger.h"

#define RELEASE PARLOR_SOURCE "/tests/releases/1.0"

TEST(its_logs_verify_replay_and_review) {
    restore_release_data("1.0");
    ck_assert_uint_eq(log_count(), 2);
    for (size_t i = 0; i < log_count(); i++) {
        assert_holds(log_path(i));
        ck_assert_str_eq(story_of(RUN("", "replay", log_path(i), "--speed", "max").out),
                         story_of(file_read(log_path(i))));
        assert_clean(RUN("", "review", log_path(i)));
    }
}

TEST(its_unfinished_game_name_and_settings_carry_on) {
    restore_release_data("1.0");
    outcome run = RUN("", "--resume");
    assert_clean(run);
    ck_assert_str_eq(board_of(event_at(run.out, 0)), "2,2,16,8/8,16,0,2/0,0,2,0/0,0,0,0");
    assert_field(event_at(run.out, 0), "players", "[\"Zoë\"]");
    assert_field(event_at(RUN("", NULL).out, 0), "options.size", "5");
}

TEST(its_seeds_give_the_same_games) {
    restore_release_data("1.0");
    const char *script = textf("%sundo\nup\n", repeated("left\ndown\nright\ndown\n", 6));
    ck_assert_str_eq(story_of(RUN(script, "--seed", "42", "--size", "4", "--no-log").out),
                     story_of(file_read(log_path(0))));
}

TEST(its_scores_and_weights_open) {
    restore_release_data("1.0");
    json_t *rows = parse_json(RUN("", "scores", "--json").out);
    assert_field(json_array_get(rows, 0), "best", "120");
    assert_field(json_array_get(rows, 1), "wins", "1");
    assert_field(event_at(RUN("hint\n", "--size", "4").out, 1), "scale", "points");
}

TEST(its_weights_are_kept_when_a_new_network_is_trained) {
    restore_release_data("1.0");
    const char *weights = DATA_FOLDER "/weights/2048-quick.weights";
    file_copy(weights, "before");
    assert_field(event_at(RUN("hint\n", "--size", "4").out, 1), "goal", "");
    process *trainer = START("train", "2048", "--player", "quick");
    assert_contains(stream_line(trainer->io), "kept as");
    assert_clean(process_kill(trainer, SIGINT));
    ck_assert_int_eq(SHELL(textf("cmp before %s.version-1", weights)).status, 0);
    assert_field(event_at(RUN("hint\n", "--size", "4").out, 1), "goal", "2048");
}

TEST(its_hosted_game_comes_back_to_its_token) {
    restore_release_data("1.0");
    guest g = guest_arrive(SERVE(NULL), "ada");
    assert_field(guest_sit(&g, "rejoin cf35b1a38e858d93a583ae9c7bf24fe0"), "table", "XJNK");
    assert_field(stream_expect(g.io, "state"), "seq", "3");
}

TEST(its_plugins_load_and_play) {
    assert_clean(SHELL("mkdir -p " DATA_FOLDER
                       "/plugins; for name in nim greedy robot; do cc -shared -fPIC -I" RELEASE
                       "/include " RELEASE "/plugins/$name.c -o " DATA_FOLDER
                       "/plugins/$name.so; done"));
    assert_clean(RUN("", "plugins", "--check", DATA_FOLDER "/plugins/nim.so"));
    outcome run =
        RUN("", "nim", "--vs", "greedy", "--frontend", "robot", "--always", "1", "--name", "r");
    assert_clean(run);
    ck_assert_str_eq(run.out,
                     "r 1: 6 left\ngreedy 2: 4 left\nr 1: 3 left\ngreedy 2: 1 left\nr 1: 0 left\n");
    assert_holds(only_log());
}

static const char *layout_with(const char *headers) {
    outcome run =
        SHELL(textf("cc -I%s " RELEASE "/plugins/layout.c -o layout && ./layout", headers));
    assert_clean(run);
    return run.out;
}

TEST(its_structs_and_enums_have_not_moved) {
    ck_assert_str_eq(layout_with(PARLOR_SOURCE "/core/include"), layout_with(RELEASE "/include"));
}

static const char *const later_flags[] = {"keep", "as", "effort", "goal"};

TEST_EACH(its_plugins_keep_options_that_are_named_like_later_flags, later_flags) {
    const char *name = later_flags[_i];
    file_write("robot.c", replaced(file_read(RELEASE "/plugins/robot.c"), "always", name));
    assert_clean(SHELL("cc -shared -fPIC -I" RELEASE "/include robot.c -o robot.so"));
    outcome run = RUN("", "tictactoe", "--board", "xx./oo./...", "--frontend", "./robot.so",
                      textf("--%s", name), "c1");
    assert_clean(run);
    assert_contains(run.out, "c1: X wins");
}
