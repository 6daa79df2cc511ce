/* Hints, autoplay and review. */
#include "support/games.h"
#include "support/hosting.h"

#include <stdlib.h>

/* Sliding up keeps the game alive; any spawn after `left` ends it. */
#define ONE_WAY_OUT "--board", "0,8,16,32/64,128,256,512/128,16,32,64/16,256,512,8"

TEST(a_hint_ranks_the_legal_moves_and_makes_the_game_practice) {
    outcome run = RUN("legal\nhint\n", "--seed", "1");
    json_t *hint = event_at(run.out, 2);
    json_t *moves = json_object_get(hint, "moves");
    ck_assert_uint_eq(json_array_size(moves),
                      json_array_size(json_object_get(event_at(run.out, 1), "moves")));
    assert_field(json_array_get(moves, 0), "move", field(hint, "move"));
    for (size_t i = 1; i < json_array_size(moves); i++)
        ck_assert_int_le(json_number_at(json_array_get(moves, i), "value"),
                         json_number_at(json_array_get(moves, i - 1), "value"));
    assert_field(event_at(RUN("", "--resume").out, 0), "practice", "true");
    RUN(circling(20), "--resume");
    ck_assert_str_eq(RUN("", "scores", "--json").out, "[]\n");
    assert_holds(only_log());
}

static json_t *hinted(const json_t *hint, size_t place) {
    return json_array_get(json_object_get(hint, "moves"), place);
}

TEST(a_hint_gives_each_move_its_chance_to_reach_the_next_large_tile) {
    json_t *hint = event_at(RUN("hint\n", ONE_WAY_OUT).out, 1);
    assert_field(hint, "goal", "2048");
    assert_field(hinted(hint, 1), "chance", "0.0");
    hint = event_at(RUN("hint\n", "--board", "4096,4096,2,4/8,16,32,8/2,4,8,2/4,2,0,4").out, 1);
    assert_field(hint, "goal", "8192");
    assert_field(hinted(hint, 0), "chance", "1.0");
    assert_contains(RUN("hint\n", "--frontend", "plain", "--new").out, "% to reach 2048). Then ");
    assert_field(event_at(RUN("hint\n", "--size", "5").out, 1), "goal", "");
}

TEST(a_hint_does_not_depend_on_the_seed) {
    ck_assert_str_eq(field(event_at(RUN("hint\n", ONE_WAY_OUT, "--seed", "1").out, 1), "moves"),
                     field(event_at(RUN("hint\n", ONE_WAY_OUT, "--seed", "2").out, 1), "moves"));
}

TEST(a_hint_in_tictactoe_gives_each_cell_its_outcome) {
    json_t *hint = event_at(RUN("1\n4\n2\n5\nhint\n", "tictactoe", "--vs", "human").out, -1);
    assert_field(hint, "move", "c1");
    const char *moves = field(hint, "moves");
    assert_contains(moves, "\"move\":\"c2\",\"outcome\":\"draw\"");
    ck_assert_uint_eq(count_of(moves, "\"loss\""), 3);
}

TEST(hints_are_for_a_lone_player_only) {
    process *server = SERVE(NULL);
    guest x, o;
    guests_pair(server, &x, &o);
    ck_assert_str_eq(refusal_of(x.io, "hint"), "not-allowed");
    ck_assert_str_eq(refusal_of(x.io, "review"), "not-allowed");
    outcome alone = RUN("hint\nleft\nright\n", "join", process_address(server), "2048");
    assert_contains(column(alone.out, "event"), "hint");
    assert_contains(alone.out, "\"practice\":true");
    stream *watcher = stream_connect(process_address(START("--listen", "0")), 0);
    stream_expect(watcher, "state");
    ck_assert_str_eq(refusal_of(watcher, "hint"), "read-only");
}

TEST(autoplay_plays_to_the_end_as_practice_and_repeats_with_its_seed) {
    outcome run = RUN("", "--autoplay", "--seed", "5", "--rules", "twos");
    assert_clean(run);
    assert_field(event_at(run.out, 0), "practice", "true");
    assert_field(event_at(run.out, -1), "result", "won");
    assert_holds(only_log());
    ck_assert_str_eq(RUN("", "scores", "--json").out, "[]\n");
    ck_assert(str_equal(story_of(RUN("", "--autoplay", "--seed", "5", "--rules", "twos").out),
                        story_of(run.out)));
    assert_field(event_at(RUN("", "tictactoe", "--autoplay", "--vs", "perfect").out, -1), "result",
                 "draw");
}

TEST(autoplay_can_be_stopped_and_commands_run_while_it_thinks) {
    setenv("PARLOR_PLUGIN_PATH", PARLOR_TEST_PLUGINS, 1);
    process *player = START("--autoplay", "--player", "ponder");
    stream_expect(player->io, "start");
    WAIT_UNTIL(file_exists("thinking"));
    stream_ask(player->io, "speed 2", "ok");
    stream_ask(player->io, "autoplay off", "ok");
    assert_field(make_moves(player, 1), "seq", "2");
    assert_clean(process_finish(player));
}

static json_t *first_game(outcome run) {
    assert_clean(run);
    return json_array_get(json_object_get(parse_json(run.out), "games"), 0);
}

TEST(a_move_that_worsens_the_outcome_is_a_blunder) {
    RUN("5\n2\n1\n9\n3\n7\n4\n8\n", "tictactoe", "--vs", "human");
    json_t *game = first_game(RUN("", "review", "--last", "--json"));
    buffer marks = {0};
    for (size_t i = 0; i < 8; i++)
        buffer_join(&marks, " ", field(json_array_get(json_object_get(game, "moves"), i), "mark"));
    ck_assert_str_eq(own_text(&marks), "ok blunder ok ok blunder ok blunder ok");
    assert_field(game, "turning_point", "8");
    assert_contains(RUN("", "review", "--last").out, "Move 7, a2: a blunder; b3 was better");
}

static json_t *graded(const json_t *game, size_t index) {
    return json_array_get(json_object_get(game, "moves"), index);
}

TEST(a_review_has_the_words_and_the_mistakes_that_frontends_show) {
    json_t *reply = event_at(RUN("1\n4\n2\n5\n3\nreview\n", "tictactoe", "--vs", "human").out, -1);
    assert_field(reply, "mistakes", "[1]");
    assert_field(reply, "counts", "[{\"count\":1,\"say\":\"1 blunder\",\"sign\":\"!\"}]");
    assert_field(reply, "skipped", "");
    assert_field(graded(reply, 0), "say", "Move 1, a1: sound");
    assert_field(graded(reply, 0), "sign", "");
    assert_field(graded(reply, 1), "say",
                 "Move 2, a2: a blunder; b2 was better (the turning point)");
    assert_field(graded(reply, 1), "brief", "blunder: try b2");
    assert_field(graded(reply, 1), "sign", "!");
    json_object_del(reply, "event");
    ck_assert(json_equal(reply, first_game(RUN("", "review", "--last", "--json"))));
}

TEST(a_move_made_after_an_undo_has_the_number_of_the_one_undone) {
    RUN("5\n1\nundo\n2\n", "tictactoe", "--vs", "human");
    json_t *game = first_game(RUN("", "review", "--last", "--json"));
    assert_field(graded(game, 2), "number", "2");
    assert_contains(field(graded(game, 2), "say"), "Move 2, b1: ");
}

TEST(a_watcher_who_came_late_is_told_which_moves_are_not_graded) {
    process *player = START("tictactoe", "--vs", "human", "--listen", "0");
    stream_say(player->io, "5\n9");
    stream_until(player->io, "\"c3\"");
    process *watcher = START("watch", process_address(player), "--frontend", "plain");
    stream_until(watcher->io, "Row 3");
    stream_say(player->io, "1\n2\n4\n3\n7");
    stream_until(watcher->io, "The line is");
    stream_say(watcher->io, "review");
    const char *said = stream_until(watcher->io, "Move 4, b1");
    assert_contains(said,
                    "\nThe first 2 moves are not graded; `parlor review` grades a whole log.\n"
                    "Move 4, b1: a blunder");
}

TEST(a_log_that_begins_in_mid_game_is_reviewed_as_such) {
    RUN("5\n", "tictactoe", "--vs", "human");
    file_write("late.jsonl", RUN("2\n", "tictactoe", "--resume").out);
    json_t *game = first_game(RUN("", "review", "late.jsonl", "--json"));
    assert_field(game, "skipped", "1");
    assert_field(game, "notice", "The first move is not graded; the log begins in mid-game.");
    assert_field(graded(game, 0), "number", "2");
    assert_contains(RUN("", "review", "late.jsonl").out, field(game, "notice"));
}

TEST(a_long_review_is_written_whole) {
    RUN(circling(1000), "--size", "6", "--seed", "1");
    size_t count = count_of(file_read(only_log()), "\"event\":\"move\"");
    ck_assert_uint_gt(count, 900);
    json_t *game = first_game(RUN("", "review", "--last", "--json", "--player", "random"));
    ck_assert_uint_eq(json_array_size(json_object_get(game, "moves")), count);
    for (size_t i = 0; i < count; i++)
        ck_assert_int_eq(json_number_at(graded(game, i), "number"), (int64_t)i + 1);
}

TEST(bad_play_is_told_from_bad_luck) {
    RUN("left\n", ONE_WAY_OUT, "--log", "played.jsonl");
    json_t *move = json_array_get(
        json_object_get(first_game(RUN("", "review", "played.jsonl", "--json")), "moves"), 0);
    assert_field(move, "mark", "blunder");
    assert_field(move, "best", "up");
    assert_field(move, "unlucky", "");

    /* The coach's own game has no bad move in it, yet it is lost in the end. */
    RUN("", "--autoplay", "--seed", "1", "--board",
        "8192,4096,2048,1024/64,128,256,512/0,0,2,4096/0,0,8192,2", "--log", "coached.jsonl");
    json_t *game = first_game(RUN("", "review", "coached.jsonl", "--json"));
    assert_field(game, "accuracy", "100.0");
    assert_field(game, "turning_point", "");
    ck_assert_int_gt(json_number_at(game, "unlucky"), 0);
}

TEST(a_review_says_what_a_blunder_cost_in_chances) {
    RUN("left\n", ONE_WAY_OUT, "--log", "game.jsonl");
    json_t *move = graded(first_game(RUN("", "review", "game.jsonl", "--json")), 0);
    assert_field(move, "goal", "2048");
    assert_field(move, "chance", "0.0");
    ck_assert_double_gt(json_real_at(move, "best_chance"), 0);
    assert_contains(field(move, "say"), "% to reach 2048, not 0%");
}

static const char *const other_sizes[] = {"3", "5", "6", "7", "8"};

TEST_EACH(a_review_names_a_worst_move_on_every_size, other_sizes) {
    RUN(circling(150), "--size", other_sizes[_i], "--seed", "1", "--log", "game.jsonl");
    ck_assert_str_ne(field(first_game(RUN("", "review", "game.jsonl", "--json")), "turning_point"),
                     "");
    assert_contains(RUN("", "review", "game.jsonl").out, "(the turning point)");
    RUN("", "arena", "2048", "--size", other_sizes[_i], "--games", "1", "--max-moves", "50",
        "--log", "coached.jsonl");
    assert_field(first_game(RUN("", "review", "coached.jsonl", "--json")), "accuracy", "100.0");
}

TEST(effort_sets_how_hard_the_coach_thinks) {
    RUN("", "arena", "2048", "--games", "1", "--seed", "1", "--max-moves", "100", "--effort", "1",
        "--board", "8192,4096,2048,1024/64,128,256,512/0,0,2,4/0,0,0,2", "--log", "game.jsonl");
    assert_field(first_game(RUN("", "review", "game.jsonl", "--json", "--effort", "1")), "accuracy",
                 "100.0");
    ck_assert_double_lt(
        json_real_at(first_game(RUN("", "review", "game.jsonl", "--json")), "accuracy"), 100);
    assert_refused(RUN("", "arena", "2048", "--effort", "0"), 2, "effort");
}

/* Follows the hint in `tenths` of its moves, and otherwise takes the legal moves in turn. */
static double accuracy_when_following(int tenths) {
    const char *log = textf("%d.jsonl", tenths);
    process *player = START("--seed", "9", "--log", log);
    json_t *last = stream_expect(player->io, "start");
    for (int i = 0; i < 300 && str_equal(field(last, "turn"), "0"); i++) {
        json_t *legal = json_object_get(stream_ask(player->io, "legal", "legal"), "moves");
        const char *move =
            json_string_value(json_array_get(legal, (size_t)i % json_array_size(legal)));
        if (i % 10 < tenths)
            move = field(stream_ask(player->io, "hint", "hint"), "move");
        last = stream_ask(player->io, move, "move");
    }
    process_finish(player);
    return json_real_value(
        json_object_get(first_game(RUN("", "review", log, "--json")), "accuracy"));
}

TEST(accuracy_ranks_players_of_known_strength) {
    ck_assert_double_lt(accuracy_when_following(0), accuracy_when_following(6));
    ck_assert_double_lt(accuracy_when_following(9), accuracy_when_following(10));
}

TEST(an_ended_game_can_be_rewound_reviewed_and_taken_over) {
    process *player = START("tictactoe", "--vs", "human", "--no-log");
    stream_expect(player->io, "start");
    ck_assert_str_eq(refusal_of(player->io, "review"), "not-allowed");
    stream_say(player->io, "5\n2\n1\n3\n9\nrewind\nreview");
    json_t *blunder = json_array_get(json_object_get(next_named(player->io, "review"), "moves"), 1);
    assert_field(blunder, "mark", "blunder");
    stream_ask(player->io, textf("seek %s", field(blunder, "position")), "state");
    assert_field(stream_ask(player->io, "takeover", "start"), "turn", "1");
    stream_ask(player->io, field(blunder, "best"), "move");
}

TEST(a_resumed_game_is_reviewed_from_its_start) {
    RUN("5\n2\n", "tictactoe", "--vs", "human");
    json_t *review = event_at(RUN("1\n3\n9\nreview\n", "tictactoe", "--resume").out, -1);
    ck_assert_uint_eq(json_array_size(json_object_get(review, "moves")), 5);
}

TEST(each_game_of_a_log_is_reviewed) {
    record_sample();
    json_t *games =
        json_object_get(parse_json(RUN("", "review", "game.jsonl", "--json").out), "games");
    ck_assert_uint_eq(json_array_size(games), 2);
    assert_refused(RUN("", "review", "game.jsonl", "--player", "quack"), 1, "did you mean quick?");
}

TEST(the_end_of_input_ends_what_could_never_go_on) {
    assert_clean(
        RUN("1\n4\n2\n5\n3\nrewind\n", "tictactoe", "--vs", "human", "--log", "game.jsonl"));
    file_write("slow.jsonl",
               replaced(file_read("game.jsonl"), "\"seq\":3,\"time\":", "\"seq\":3,\"time\":1"));
    assert_clean(RUN("pause\n", "replay", "slow.jsonl", "--speed", "0.01"));
}

TEST(the_blunders_of_the_computer_are_not_the_persons) {
    RUN("1\n4\n2\n5\n3\n", "tictactoe", "--vs", "human", "--log", "people.jsonl");
    file_write("game.jsonl", replaced(replaced(file_read("people.jsonl"), "\"human\"", "\"easy\""),
                                      "\"guest\"", "\"easy\""));
    json_t *game = first_game(RUN("", "review", "game.jsonl", "--json"));
    assert_field(json_object_get(game, "marks"), "blunder", "0");
    assert_field(game, "mistakes", "[]");
    assert_field(game, "turning_point", "");
    assert_field(graded(game, 1), "mark", "blunder");
    assert_field(graded(game, 1), "say", "Move 2, a2, by the computer: a blunder; b2 was better");
    assert_contains(RUN("", "review", "game.jsonl").out, "\n0 blunders");
}

TEST(taking_over_on_the_computers_turn_says_that_sides_are_swapped) {
    process *player = START("tictactoe", "--log", "game.jsonl");
    stream_say(player->io, "5");
    stream_until(player->io, "\"seat\":1");
    WAIT_UNTIL(file_exists("game.jsonl") && strstr(file_read("game.jsonl"), "\"seat\":1"));
    /* The reply comes long after, or the replay could end before it is paused. */
    file_write("slow.jsonl",
               replaced(file_read("game.jsonl"), "\"seq\":3,\"time\":", "\"seq\":3,\"time\":1"));
    process *viewer = START("replay", "slow.jsonl", "--frontend", "plain", "--speed", "0.01");
    stream_until(viewer->io, "Row 3");
    stream_say(viewer->io, "pause\nseek 1\ntakeover");
    assert_contains(stream_until(viewer->io, "Sides are swapped"), "so you play O.");
}

TEST(a_move_that_one_new_tile_would_save_has_some_chance) {
    json_t *hint =
        event_at(RUN("hint\n", "--board", "4,32,4,0/8,512,16,4/16,4,64,32/1024,128,8,2").out, -1);
    const json_t *moves = json_object_get(hint, "moves");
    for (size_t i = 0; i < json_array_size(moves); i++)
        ck_assert_double_gt(json_real_at(json_array_get(moves, i), "chance"), 0);
}

TEST(under_twos_the_winning_move_comes_first_and_points_end_there) {
    json_t *hint = event_at(
        RUN("hint\n", "--rules", "twos", "--board", "1024,1024,256,0/0,0,0,0/0,0,0,0/0,0,0,2").out,
        -1);
    const json_t *best = json_array_get(json_object_get(hint, "moves"), 0);
    assert_field(best, "chance", "1.0");
    ck_assert_int_lt(json_number_at(best, "value"), 2200);
}
