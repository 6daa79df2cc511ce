/* `parlor replay` on standard output. */
#include "support/games.h"

TEST(a_replay_gives_the_events_that_were_played) {
    const char *log = record_sample();
    outcome run = RUN("", "replay", "game.jsonl", "--speed", "max");
    assert_clean(run);
    ck_assert_str_eq(story_of(run.out), story_of(log));
    ck_assert_str_eq(column(run.out, "time"), column(log, "time"));
}

TEST(a_replay_can_come_from_standard_input) {
    const char *log = record_sample();
    outcome run = RUN(log, "replay", "-", "--speed", "max");
    assert_clean(run);
    ck_assert_str_eq(story_of(run.out), story_of(log));
}

TEST(last_is_the_newest_log) {
    assert_refused(RUN("", "replay", "--last"), 1, "log");
    assert_clean(RUN(circling(4), "--seed", "1"));
    outcome newest = RUN(circling(6), "--seed", "2");
    outcome run = RUN("", "replay", "--last", "--speed", "max");
    assert_clean(run);
    ck_assert_str_eq(story_of(run.out), story_of(newest.out));
    ck_assert_uint_eq(log_count(), 2);
}

TEST(a_long_replay_loses_nothing_on_the_way_to_its_reader) {
    assert_clean(RUN(circling(10000), "--seed", "1", "--size", "8", "--log", "log"));
    outcome run = RUN("", "replay", "log", "--speed", "max");
    assert_clean(run);
    ck_assert_msg(str_equal(run.out, file_read("log")), "the replay differs from the log");
}

/* Writes game.jsonl with `gap` milliseconds between its four events. */
static void record_with_gaps(int64_t gap) {
    json_t *events =
        events_of(RUN("right\nleft\nright\n", "--seed", "1", "--board", "2,0,0,0" EMPTY_ROWS).out);
    buffer log = {0};
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        json_put(event, "time", json_integer(1700000000000 + (int64_t)i * gap));
        json_add_line(&log, json_incref(event), 0);
    }
    file_write("game.jsonl", own_text(&log));
}

static double milliseconds_to_replay(const char *speed) {
    double began = now_milliseconds();
    outcome run = RUN("", "replay", "game.jsonl", "--speed", speed);
    assert_clean(run);
    assert_events(run.out, "start move move move");
    return now_milliseconds() - began;
}

/* Only lower bounds, which a busy machine cannot break. */
TEST(the_recorded_pace_is_kept_and_scaled_by_speed) {
    record_with_gaps(100);
    ck_assert_double_ge(milliseconds_to_replay("1"), 290);
    ck_assert_double_ge(milliseconds_to_replay("0.5"), 590);
}

static const int64_t odd_gaps[] = {86400000, -86400000};

TEST_EACH(a_long_pause_or_a_clock_that_went_back_does_not_hold_up_a_replay, odd_gaps) {
    record_with_gaps(odd_gaps[_i]);
    milliseconds_to_replay("8");
}

static const char *const bad_speeds[] = {"0", "-1", "fast", "nan", "2y"};

TEST_EACH(a_bad_speed_is_wrong_usage, bad_speeds) {
    record_sample();
    assert_refused(RUN("", "replay", "game.jsonl", "--speed", bad_speeds[_i]), 2, "speed");
}

TEST(a_missing_file_is_named) {
    assert_refused(RUN("", "replay", "absent.jsonl"), 1, "absent.jsonl");
}

TEST(a_replay_takes_no_moves) {
    record_with_gaps(1000);
    process *viewer = START("replay", "game.jsonl", "--speed", "0.25");
    stream_expect(viewer->io, "start");
    stream_say(viewer->io, "down");
    assert_contains(stream_until(viewer->io, "\"error\""), "read-only");
    stream_say(viewer->io, "quit");
    assert_clean(process_wait(viewer));
}

TEST(a_replay_can_be_logged) {
    const char *log = record_sample();
    assert_clean(RUN("", "replay", "game.jsonl", "--speed", "max", "--log", "copy.jsonl"));
    ck_assert_str_eq(story_of(file_read("copy.jsonl")), story_of(log));
}
