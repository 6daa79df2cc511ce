/* What must hold for any commands at all. Each run of a test draws its own from its index. */
#include "support/games.h"

#include <inttypes.h>

enum { RUNS = 8 };

static uint64_t dice;

static size_t below(size_t count) {
    dice = split_mix(dice, 1);
    return dice % count;
}

#define ANY(array) (array)[below(COUNT_OF(array))]

static const char *const slides[] = {"left", "right", "up", "down"};

static const char *any_game(void) {
    static const char *const rules[] = {"classic", "twos"};
    static const char *const opponents[] = {"human", "easy", "random"};
    if (below(2))
        return textf("new 2048 size=%zu rules=%s", 3 + below(6), ANY(rules));
    return textf("new tictactoe vs=%s", ANY(opponents));
}

static const char *any_command(void) {
    static const char *const others[] = {"undo", "undo", "state", "legal", "new", "nonsense"};
    size_t kind = below(40);
    return kind == 0   ? any_game()
           : kind < 6  ? ANY(others)
           : kind < 18 ? textf("%zu", 1 + below(9))
                       : ANY(slides);
}

static const char *any_script(int seed) {
    dice = (uint64_t)seed;
    buffer script = {0};
    for (int i = 0; i < 300; i++)
        buffer_print(&script, "%s\n", any_command());
    return own_text(&script);
}

static const char *play(int seed, const char *script, const char *log) {
    outcome run =
        RUN(script, "--seed", textf("%d", seed), "--size", "3", "--name", "ada", "--log", log);
    assert_clean(run);
    ck_assert_uint_gt(count_of(run.out, "\"event\":\"move\""), 0);
    return run.out;
}

static void assert_same_position(const json_t *event, const json_t *expected) {
    for (const char *const *key = ARGV("board", "score", "status", "turn", "practice"); *key; key++)
        assert_field(event, *key, field(expected, *key));
}

TEST_TIMES(the_log_holds_and_replays_as_it_was_played, RUNS) {
    const char *output = play(_i, any_script(_i), "game.jsonl");
    file_write("output.jsonl", output);
    assert_holds("game.jsonl");
    assert_holds("output.jsonl");
    ck_assert_str_eq(story_of(file_read("game.jsonl")), story_of(output));
    outcome replayed = RUN("", "replay", "game.jsonl", "--speed", "max");
    assert_clean(replayed);
    ck_assert_str_eq(story_of(replayed.out), story_of(output));
}

TEST_TIMES(a_seed_fixes_every_game_of_a_run, RUNS) {
    const char *script = any_script(_i);
    const char *story = story_of(play(_i, script, "first.jsonl"));
    ck_assert_str_eq(story_of(play(_i, script, "second.jsonl")), story);
    ck_assert_str_ne(story_of(play(_i + RUNS, script, "other.jsonl")), story);
}

static const char *any_slides(size_t count) {
    buffer script = {0};
    while (count--)
        buffer_print(&script, "%s\n", below(6) ? ANY(slides) : "undo");
    return own_text(&script);
}

/* No game on a board of five ends within these few moves. */
TEST_TIMES(quitting_and_resuming_changes_nothing, RUNS) {
    dice = (uint64_t)_i;
    const char *seed = textf("%" PRIu64, split_mix(dice, 2));
    const char *parts[] = {any_slides(10 + below(30)), any_slides(below(30)), any_slides(30)};
    outcome unbroken = RUN(textf("%s%s%s", parts[0], parts[1], parts[2]), "--seed", seed, "--size",
                           "5", "--no-log");
    outcome run = RUN(textf("%sstate\n", parts[0]), "--seed", seed, "--size", "5");
    for (size_t i = 1; i < COUNT_OF(parts); i++) {
        const json_t *left = event_at(run.out, -1);
        run = RUN(textf("%sstate\n", parts[i]), "--resume");
        assert_clean(run);
        assert_same_position(event_at(run.out, 0), left);
    }
    assert_holds(only_log());
    ck_assert_str_eq(story_of(file_read(only_log())), story_of(unbroken.out));
}

static const char *any_legal_move(process *player) {
    const json_t *moves = json_object_get(stream_ask(player->io, "legal", "legal"), "moves");
    return json_string_value(json_array_get(moves, below(json_array_size(moves))));
}

TEST_TIMES(undo_and_a_detour_never_change_a_spawn, RUNS) {
    dice = (uint64_t)_i;
    process *player = START("--seed", textf("%d", _i), "--size", textf("%zu", 5 + below(4)));
    const json_t *before = stream_expect(player->io, "start");
    for (int i = 0; i < 30; i++) {
        const char *move = any_legal_move(player);
        const json_t *first = stream_ask(player->io, move, "move");
        assert_field(stream_ask(player->io, "undo", "undo"), "board", field(before, "board"));
        stream_ask(player->io, any_legal_move(player), "move");
        assert_field(stream_ask(player->io, "undo", "undo"), "score", field(before, "score"));
        before = stream_ask(player->io, move, "move");
        assert_field(before, "spawn", field(first, "spawn"));
        assert_field(before, "board", field(first, "board"));
    }
    assert_clean(process_finish(player));
}

static json_t *position_after(process *viewer, const char *command) {
    stream_say(viewer->io, command);
    stream_say(viewer->io, "ping");
    stream_until(viewer->io, "\"pong\"");
    return stream_ask(viewer->io, "state", "state");
}

/* Seeking to the last event would end the replay, so that one is left out. */
TEST_TIMES(seeking_anywhere_equals_playing_to_there, RUNS) {
    play(_i, any_script(_i), "game.jsonl");
    const char *log = story_of(file_read("game.jsonl"));
    const json_t *events = events_of(log);
    buffer slow = {0};
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_put(json_array_get(events, i), "time", json_integer((json_int_t)i * 1000));
        json_add_line(&slow, json_incref(json_array_get(events, i)), 0);
    }
    file_write("slow.jsonl", own_text(&slow));
    process *viewer = START("replay", "slow.jsonl", "--speed", "0.01");
    stream_expect(viewer->io, "start");
    stream_ask(viewer->io, "pause", "ok");
    size_t inner = json_array_size(events) - 2;
    WAIT_UNTIL(str_equal(field(position_after(viewer, textf("seek %zu", inner)), "seq"),
                         field(json_array_get(events, inner), "seq")));
    for (int i = 0; i < 40; i++) {
        size_t index = below(inner);
        const json_t *there = position_after(viewer, textf("seek %zu", index));
        assert_field(there, "seq", field(json_array_get(events, index), "seq"));
        assert_same_position(there, json_array_get(events, index));
        assert_same_position(position_after(viewer, "seek +1"), json_array_get(events, index + 1));
    }
}

static const char *any_name(void) {
    static const char *const characters[] = {"\"", "\\", "'",  "/", "<", "&", "%",
                                             "$",  "=",  ";",  "#", "{", ",", " ",
                                             "é",  "ß",  "日", "ש", "😀", "n", "0"};
    buffer name = {0};
    buffer_add(&name, "A");
    for (size_t count = below(31); count; count--)
        buffer_add(&name, ANY(characters));
    buffer_add(&name, "z");
    return own_text(&name);
}

TEST_TIMES(an_awkward_name_comes_back_from_logs_and_scores_unchanged, RUNS) {
    dice = (uint64_t)_i;
    const char *name = any_name();
    assert_clean(RUN(textf("name %s\n%s", name, circling(30)), "--seed", "1", "--size", "5"));
    const char *const *readers[] = {ARGV(PARLOR_PROGRAM, "replay", "--last"),
                                    ARGV(PARLOR_PROGRAM, "--resume")};
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        outcome run = process_run("", readers[i]);
        assert_clean(run);
        const json_t *players = json_object_get(event_at(run.out, 0), "players");
        ck_assert_str_eq(json_string_value(json_array_get(players, 0)), name);
    }
    assert_field(json_array_get(parse_json(RUN("", "scores", "--json").out), 0), "name", name);
}
