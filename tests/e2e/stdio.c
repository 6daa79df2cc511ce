/* Commands in and events out, on every kind of standard input. */
#include "support/games.h"

#include <parlor/service.h>

TEST(start_describes_the_whole_game) {
    int64_t before = unix_milliseconds();
    outcome run = RUN("", "--seed", "42", "--name", "ada");
    assert_clean(run);
    assert_events(run.out, "start");
    json_t *start = event_at(run.out, 0);
    ck_assert_int_ge(json_number_at(start, "time"), before);
    ck_assert_int_le(json_number_at(start, "time"), unix_milliseconds());
    ck_assert_uint_eq(count_of(board_of(start), "0"), 14);

    json_object_del(start, "time");
    json_object_del(start, "board");
    json_t *wanted = parse_json(
        "{\"event\":\"start\",\"format\":1,\"table\":\"main\",\"seq\":1,\"game\":\"2048\","
        "\"options\":{\"rules\":\"classic\",\"size\":4},\"seed\":\"42\",\"players\":[\"ada\"],"
        "\"score\":0,\"status\":\"playing\",\"turn\":0}");
    json_object_update_missing(wanted, start);
    ck_assert_msg(json_equal(start, wanted), "unexpected: %s", run.out);
    assert_field(start, "practice", "");
}

TEST(a_move_carries_its_spawn_and_the_whole_position) {
    outcome run = RUN("left\n", "--size", "3", "--rules", "twos", "--board", "8,8,16/2,4,8/4,8,2");
    json_t *move = event_at(run.out, 1);
    assert_field(move, "event", "move");
    assert_field(move, "table", "main");
    assert_field(move, "seq", "2");
    assert_field(move, "seat", "0");
    assert_field(move, "move", "left");
    assert_field(move, "spawn", "{\"cell\":\"c1\",\"value\":2}");
    assert_field(move, "board", "[[16,16,2],[2,4,8],[4,8,2]]");
    assert_field(move, "score", "16");
    assert_field(move, "status", "playing");
    assert_field(move, "turn", "0");
}

TEST(a_bot_can_play_to_the_end_in_lock_step) {
    process *bot = START("--seed", "3", "--size", "3");
    stream_expect(bot->io, "start");
    while (!str_equal(field(make_moves(bot, 1), "turn"), "null"))
        continue;
    json_t *over = stream_expect(bot->io, "over");
    assert_field(over, "result", "lost");
    assert_field(over, "status", "lost");
    assert_field(stream_ask(bot->io, "legal", "legal"), "moves", "[]");
    assert_field(stream_ask(bot->io, "left", "error"), "code", "game-over");
    stream_ask(bot->io, "new", "start");
    stream_ask(bot->io, "quit", "bye");
    assert_clean(process_wait(bot));
}

TEST(input_may_be_a_file) {
    file_write("moves", circling(5000));
    outcome from_file = SHELL("exec \"$0\" --seed 1 --size 8 < moves");
    assert_clean(from_file);
    ck_assert_uint_eq(count_of(from_file.out, "\n"), 5001);
    outcome from_pipe = RUN(circling(5000), "--seed", "1", "--size", "8");
    assert_field(event_at(line_of(from_file.out, 5001), 0), "board",
                 field(event_at(line_of(from_pipe.out, 5001), 0), "board"));
}

static const char *const no_input[] = {"exec \"$0\" < /dev/null", "exec \"$0\" <&-"};

TEST_EACH(no_input_at_all_ends_the_run, no_input) {
    outcome run = SHELL(no_input[_i]);
    assert_clean(run);
    assert_events(run.out, "start");
}

TEST(output_may_be_a_file) {
    assert_clean(SHELL("printf 'left\\nright\\n' | \"$0\" --board 0,2,0,0" EMPTY_ROWS " > out"));
    assert_events(file_read("out"), "start move move");
    assert_holds("out");
}

TEST(a_reader_that_goes_away_ends_the_run_without_a_crash) {
    outcome run = SHELL("yes state 2> /dev/null | { \"$0\"; echo $? > status; } | head -n 1");
    assert_events(run.out, "start");
    assert_contains("0\n1\n", file_read("status"));
}

TEST(case_spaces_and_line_endings_do_not_matter) {
    outcome tidy = RUN("left\nup\nnew 2048 size=5 seed=2\ndown\n", "--seed", "1");
    outcome loose = RUN("  LEFT \r\n\r\n\n\tUp\nNEW  2048  Size=5 SEED=2 \nDown", "--seed", "1");
    assert_clean(loose);
    ck_assert_str_eq(column(loose.out, "event"), column(tidy.out, "event"));
    ck_assert_str_eq(story_of(loose.out), story_of(tidy.out));
}

static const struct {
    const char *command, *code;
} refusals[] = {
    {"left", "illegal-move"},
    {"sideways", "unknown-command"},
    {"\xFF\033[2J\"\\", "unknown-command"},
    {"undo", "nothing-to-undo"},
    {"new chess", "bad-option"},
    {"new 2048 size=9", "bad-option"},
    {"new 2048 colour=red", "bad-option"},
    {"new 2048 seed=-1", "bad-option"},
    {"new 2048 board=3", "bad-option"},
};

TEST_EACH(a_refused_command_changes_nothing, refusals) {
    outcome run = RUN(textf("%s\nstate\n", refusals[_i].command), "--board", "2,4,0,0" EMPTY_ROWS);
    assert_clean(run);
    assert_events(run.out, "start error state");
    assert_field(event_at(run.out, 1), "code", refusals[_i].code);
    ck_assert_str_ne(field(event_at(run.out, 1), "message"), "");
    ck_assert_str_eq(column(run.out, "seq"), "1 1");
    ck_assert_str_eq(board_of(event_at(run.out, 2)), "2,4,0,0" EMPTY_ROWS);
}

TEST(a_nul_does_not_hide_the_rest_of_a_command) {
    outcome run = SHELL("printf 'right\\0junk\\n' | \"$0\" --board 2,0,0,0" EMPTY_ROWS);
    assert_events(run.out, "start error");
}

TEST(a_command_has_at_most_4_kib) {
    const char *longest = textf("state%*s", PARLOR_MAX_COMMAND - 5, "");
    outcome run =
        RUN(textf("%s\n%sx\n%s\nstate\n", longest, longest, repeated("x", 1 << 20)), NULL);
    assert_clean(run);
    assert_events(run.out, "start state error error state");
    ck_assert_str_eq(column(run.out, "code"), "limit limit");
}

TEST(replies_come_in_order_and_have_no_seq) {
    outcome run = RUN("legal\nhelp\nquit\nright\n", "--board", "2,4,0,0" EMPTY_ROWS);
    assert_clean(run);
    ck_assert_uint_eq(count_of(run.out, "\n"), 4);
    assert_field(event_at(run.out, 1), "moves", "[\"right\",\"down\"]");
    assert_contains(line_of(run.out, 3), "undo");
    assert_field(event_at(run.out, 3), "event", "bye");
    ck_assert_str_eq(column(run.out, "seq"), "1");
}

TEST(new_abandons_the_game_and_seq_runs_on) {
    outcome run = RUN("right\nundo\nnew\nstate\n", "--board", "2,0,0,0" EMPTY_ROWS);
    assert_events(run.out, "start move undo over start state");
    ck_assert_str_eq(column(run.out, "seq"), "1 2 3 4 5 5");
    assert_field(event_at(run.out, 3), "result", "abandoned");
    assert_field(event_at(run.out, 3), "turn", "null");
}

TEST(new_keeps_the_options_unless_it_names_a_game) {
    outcome run = RUN("new\nnew 2048 size=6\n", "--rules", "twos", "--size", "5");
    ck_assert_str_eq(column(run.out, "options.rules"), "twos twos classic");
    ck_assert_str_eq(column(run.out, "options.size"), "5 5 6");
}

TEST(every_size_has_its_board) {
    for (size_t size = 3; size <= 8; size++) {
        const char *board = board_of(event_at(RUN("", "--size", textf("%zu", size)).out, 0));
        ck_assert_uint_eq(count_of(board, "/"), size - 1);
        ck_assert_uint_eq(count_of(board, "0"), size * size - 2);
    }
}

TEST(reaching_2048_ends_the_game_under_twos_only) {
    const char *board = "1024,1024,0,0" EMPTY_ROWS;
    outcome classic = RUN("left\ndown\n", "--board", board);
    assert_events(classic.out, "start move move");
    ck_assert_str_eq(column(classic.out, "status"), "playing won won");

    outcome twos = RUN("left\ndown\n", "--board", board, "--rules", "twos");
    assert_events(twos.out, "start move over error");
    assert_field(event_at(twos.out, 2), "result", "won");
    assert_field(event_at(twos.out, 3), "code", "game-over");
}

TEST(a_board_without_a_move_is_over_at_once) {
    outcome run = RUN("", "--size", "3", "--board", "2,4,2/4,2,4/2,4,2", "--log", "log");
    assert_events(run.out, "start over");
    assert_holds("log");
}

TEST(tiles_and_scores_outgrow_32_bits) {
    outcome run = RUN("left\nleft\n", "--log", "log", "--board",
                      "1073741824,1073741824,1073741824,1073741824" EMPTY_ROWS);
    ck_assert_str_eq(column(run.out, "score"), "0 4294967296 8589934592");
    assert_contains(field(event_at(run.out, 2), "board"), "[[4294967296,");
    assert_holds("log");
}
