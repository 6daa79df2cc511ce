/* What menus are made of: names, past games, and taking one over. */
#include "support/games.h"

TEST(a_name_applies_at_once_before_the_first_move_and_later_after_it) {
    outcome run = RUN("name Bo B\nleft\nup\nname Cy\nnew\nname \033[2J\n", "--seed", "1");
    assert_events(run.out, "start ok over start move move ok over start error");
    assert_field(event_at(run.out, 3), "players", "[\"Bo B\"]");
    assert_field(event_at(run.out, 3), "board", field(event_at(run.out, 0), "board"));
    assert_field(event_at(run.out, 8), "players", "[\"Cy\"]");
    assert_field(event_at(RUN("", NULL).out, 0), "players", "[\"Cy\"]");
}

TEST(games_lists_each_game_with_its_choices) {
    const char *games = field(event_at(RUN("games\n", NULL).out, 1), "games");
    assert_contains(games, "\"choices\":[\"classic\",\"twos\"]");
    assert_contains(games,
                    "[\"human\",\"random\",\"easy\",\"medium\",\"hard\",\"perfect\",\"mcts\"]");
}

static const char *newest_listed(process *player) {
    json_t *logs = json_object_get(stream_ask(player->io, "history", "history"), "logs");
    ck_assert_uint_eq(json_array_size(logs), 1);
    assert_field(json_array_get(logs, 0), "result", "unfinished");
    assert_field(json_array_get(logs, 0), "moves", "2");
    return field(json_array_get(logs, 0), "log");
}

TEST(a_past_game_replays_beside_the_one_in_play) {
    RUN("left\nup\n", "--seed", "1");
    process *player = START("--seed", "2");
    json_t *mine = stream_expect(player->io, "start");
    stream_ask(player->io, textf("replay %s", newest_listed(player)), "ok");
    assert_field(stream_expect(player->io, "start"), "seed", "1");
    stream_expect(player->io, "move");
    stream_expect(player->io, "move");
    assert_field(stream_ask(player->io, "left", "error"), "code", "read-only");
    ck_assert_str_eq(board_of(stream_ask(player->io, "leave", "state")), board_of(mine));
    assert_clean(process_finish(player));
    ck_assert_uint_eq(log_count(), 2);
}

TEST(replay_reaches_no_file_outside_the_logs) {
    file_write("data/parlor/secret.jsonl", RUN("", "--no-log").out);
    outcome run = RUN("replay ../secret.jsonl\nreplay none.jsonl\nleave\n", NULL);
    ck_assert_str_eq(column(run.out, "code"), "bad-option unavailable not-allowed");
}

TEST(taking_over_plays_on_as_logged_practice) {
    const char *log = RUN(circling(20), "--seed", "1", "--no-log", "--no-scores").out;
    /* A second game far in the future keeps the replay from ending by itself. */
    file_write("game.jsonl",
               textf("%s%s", log, replaced(line_of(log, 1), "\"time\":", "\"time\":1")));
    process *viewer = START("replay", "game.jsonl", "--speed", "0.01");
    stream_expect(viewer->io, "start");
    stream_say(viewer->io, "pause\nseek 15\ntakeover");
    json_t *start = event_at(stream_until(viewer->io, "\"practice\""), -1);
    assert_field(start, "event", "start");
    ck_assert_str_eq(board_of(start), board_of(event_at(log, 15)));
    assert_field(start, "score", field(event_at(log, 15), "score"));
    assert_field(make_moves(viewer, 10), "practice", "true");
    assert_clean(process_finish(viewer));
    assert_holds(only_log());
    ck_assert_str_eq(RUN("", "scores", "--json").out, "[]\n");
}
