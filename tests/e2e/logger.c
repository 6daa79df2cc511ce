/* Where logs go and what is in them. */
#include "support/games.h"

TEST(the_log_is_the_events_without_the_replies) {
    outcome run =
        RUN("right\nlegal\nnonsense\nstate\nundo\nquit\n", "--board", "2,0,0,0" EMPTY_ROWS);
    const char *log = file_read(only_log());
    assert_events(log, "start move undo");
    ck_assert_str_eq(line_of(log, 1), line_of(run.out, 1));
    ck_assert_str_eq(story_of(log), story_of(run.out));
}

TEST(each_game_has_its_own_log) {
    const char *game = textf("%snew\n", circling(4));
    outcome run = RUN(textf("%s%s", repeated(game, 11), circling(4)), "--seed", "1");
    assert_clean(run);
    ck_assert_uint_eq(log_count(), 12);
    const char *story = story_of(run.out);
    size_t logged = 0;
    for (size_t i = 0; i < 12; i++) {
        const char *log = file_read(log_path(i));
        ck_assert_uint_eq(count_of(column(log, "event"), "start"), 1);
        assert_contains(story, story_of(log));
        assert_holds(log_path(i));
        logged += count_of(log, "\n");
    }
    ck_assert_uint_eq(logged, count_of(story, "\n"));
}

TEST(a_move_reaches_the_file_while_the_game_goes_on) {
    process *player = START("--log", "log");
    stream_expect(player->io, "start");
    for (size_t lines = 2; lines < 6; lines++) {
        make_moves(player, 1);
        WAIT_UNTIL(count_of(file_read("log"), "\n") == lines);
    }
}

TEST(a_burst_of_moves_is_logged_whole_and_in_order) {
    outcome run = RUN(circling(10000), "--seed", "1", "--size", "8");
    assert_clean(run);
    ck_assert_uint_eq(count_of(file_read(only_log()), "\n"), count_of(run.out, "\"seq\""));
    assert_holds(only_log());
}

TEST(no_log_means_none) {
    assert_clean(RUN(circling(4), "--no-log"));
    ck_assert_uint_eq(log_count(), 0);
}

TEST(a_named_log_is_appended_to) {
    const char *first = record_sample();
    outcome second = RUN(circling(4), "--log", "game.jsonl");
    const char *both = file_read("game.jsonl");
    ck_assert_int_eq(strncmp(both, first, strlen(first)), 0);
    ck_assert_str_eq(story_of(both + strlen(first)), story_of(second.out));
    ck_assert_uint_eq(log_count(), 0);
    assert_holds("game.jsonl");
}

TEST(appending_to_a_torn_log_leaves_one_that_holds) {
    const char *log = record_sample();
    file_write_bytes("game.jsonl", log, strlen(log) - 20);
    ck_assert_int_eq(RUN(circling(4), "--log", "game.jsonl").status, 0);
    ck_assert_int_eq(RUN("", "verify", "game.jsonl").status, 0);
    ck_assert_uint_eq(file_size("game.jsonl.damaged"), strlen(log) - 20);
}

TEST(old_logs_are_left_alone) {
    assert_clean(RUN(circling(4), "--seed", "1"));
    const char *path = only_log(), *contents = file_read(path);
    for (int i = 0; i < 3; i++)
        assert_clean(RUN(circling(4), "--seed", "1"));
    ck_assert_uint_eq(log_count(), 4);
    ck_assert_str_eq(file_read(path), contents);
}

TEST(a_named_log_that_cannot_be_opened_stops_the_start) {
    file_write("file", "");
    outcome run = RUN("left\n", "--log", "file/log");
    assert_refused(run, 1, "file/log");
    ck_assert_str_eq(run.out, "");
}

TEST(two_copies_never_share_a_named_log) {
    process *first = START("--log", "log");
    stream_expect(first->io, "start");
    make_moves(first, 1);
    assert_refused(RUN(circling(4), "--log", "log"), 1, "log");
    assert_clean(process_finish(first));
    assert_events(file_read("log"), "start move");
}

TEST(without_a_place_for_logs_the_game_goes_on_and_ends_with_1) {
    file_write(LOGS_FOLDER, "a file in the way");
    outcome run = RUN("right\nleft\n", "--board", "2,0,0,0" EMPTY_ROWS);
    assert_refused(run, 1, "logs");
    assert_events(run.out, "start move move");
}

TEST(on_a_full_disk_the_game_goes_on_and_ends_with_1) {
    file_write("moves", circling(200));
    outcome run = SHELL("ulimit -f 8; exec \"$0\" --size 8 --no-scores --log full < moves");
    assert_refused(run, 1, "full");
    ck_assert_uint_eq(count_of(run.out, "\n"), 201);
    ck_assert_int_eq(RUN("", "verify", "full").status, 0);
}
