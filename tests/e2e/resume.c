/* The log is the save. */
#include "support/games.h"

#include <utime.h>

/* Leaves an unfinished game of `moves` moves, and returns its last event. */
static json_t *leave_game(int moves) {
    process *player = START("--seed", "11", "--name", "ada");
    stream_expect(player->io, "start");
    json_t *last = make_moves(player, moves);
    assert_clean(process_finish(player));
    return last;
}

static process *resume_at(const json_t *position) {
    process *player = START("--resume");
    json_t *state = stream_expect(player->io, "state");
    for (const char *const *key = ARGV("board", "score", "seq", "practice"); *key; key++)
        assert_field(state, *key, field(position, *key));
    return player;
}

TEST(after_a_kill_the_same_game_goes_on_in_the_same_log) {
    process *killed = START("--seed", "11", "--name", "ada");
    stream_expect(killed->io, "start");
    json_t *last = make_moves(killed, 10);
    WAIT_UNTIL(log_count() == 1 && count_of(file_read(only_log()), "\n") == 11);
    process_kill(killed, SIGKILL);

    process *resumed = resume_at(last);
    json_t *end = make_moves(resumed, 10);
    assert_clean(process_finish(resumed));
    assert_field(end, "seq", "21");
    assert_holds(only_log());
    assert_field(leave_game(20), "board", field(end, "board"));
}

TEST(undo_reaches_back_past_a_resume_and_practice_stays) {
    process *player = resume_at(leave_game(3));
    json_t *undo = stream_ask(player->io, "undo", "undo");
    assert_field(undo, "board", field(event_at(file_read(only_log()), 2), "board"));
    assert_clean(process_finish(player));

    player = resume_at(undo);
    assert_field(make_moves(player, 1), "practice", "true");
    assert_clean(process_finish(player));
    assert_holds(only_log());
}

TEST(stdio_resumes_only_when_asked) {
    leave_game(3);
    assert_events(RUN("", NULL).out, "start");
}

TEST(with_nothing_to_resume_a_game_starts) {
    outcome run = RUN("", "--resume");
    ck_assert_int_eq(run.status, 0);
    assert_events(run.out, "start");
}

TEST(a_finished_game_is_not_resumed) {
    assert_clean(RUN("left\n", "--size", "3", "--board", NEARLY_LOST));
    assert_events(RUN("", "--resume").out, "start");
}

TEST(the_options_come_from_the_log) {
    assert_clean(RUN(circling(4), "--size", "6", "--rules", "twos"));
    outcome run = RUN("", "--resume");
    assert_events(run.out, "state");
    assert_field(event_at(run.out, 0), "options", "{\"rules\":\"twos\",\"size\":6}");
}

TEST(another_players_game_or_another_size_is_passed_over) {
    json_t *last = leave_game(3);
    assert_field(event_at(RUN(circling(4), "--resume", "--size", "5").out, 0), "event", "start");
    assert_field(event_at(RUN(circling(4), "--resume", "--name", "bo").out, 0), "event", "start");
    outcome run = RUN("", "--resume", "--name", "ada", "--size", "4");
    assert_field(event_at(run.out, 0), "board", field(last, "board"));
}

TEST(of_several_games_in_a_run_the_last_is_resumed) {
    process *player = START("--seed", "1");
    stream_expect(player->io, "start");
    for (int i = 0; i < 11; i++) {
        stream_ask(player->io, "new", "over");
        stream_expect(player->io, "start");
    }
    json_t *last = make_moves(player, 1);
    assert_clean(process_finish(player));
    assert_clean(process_finish(resume_at(last)));
}

TEST(a_named_log_is_resumed_in_place) {
    const char *log = record_sample();
    outcome run = RUN(circling(4), "--resume", "--log", "game.jsonl");
    assert_clean(run);
    assert_field(event_at(run.out, 0), "board", field(event_at(log, -1), "board"));
    ck_assert_str_eq(story_of(file_read("game.jsonl")),
                     textf("%s%s", story_of(log), story_of(run.out)));
    assert_holds("game.jsonl");
}

TEST(a_game_that_is_being_played_is_not_taken_by_a_second_copy) {
    process *first = resume_at(leave_game(3));
    const char *path = only_log();
    outcome second = RUN(circling(8), "--resume");
    ck_assert_int_eq(second.status, 0);
    assert_field(event_at(second.out, 0), "event", "start");
    make_moves(first, 1);
    assert_clean(process_finish(first));
    ck_assert_uint_eq(log_count(), 2);
    ck_assert_str_eq(column(story_of(file_read(path)), "seq"), "1 2 3 4 5");
}

TEST(copies_that_start_together_write_apart) {
    leave_game(3);
    process *copies[6];
    for (size_t i = 0; i < COUNT_OF(copies); i++)
        copies[i] = START("--resume");
    size_t resumed = 0;
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        resumed += str_equal(field(stream_event(copies[i]->io), "event"), "state");
        make_moves(copies[i], 2);
    }
    ck_assert_uint_eq(resumed, 1);
    for (size_t i = 0; i < COUNT_OF(copies); i++)
        ck_assert_int_eq(process_finish(copies[i]).status, 0);
    for (size_t i = 0; i < COUNT_OF(copies); i++)
        assert_holds(log_path(i));
}

TEST(a_torn_log_is_kept_and_continued_from_its_last_whole_line) {
    leave_game(5);
    const char *path = only_log(), *whole = file_read(path);
    const char *torn = textf("%.*s", (int)strlen(whole) - 30, whole);
    file_write(path, torn);

    process *player = resume_at(event_at(whole, -2));
    make_moves(player, 2);
    assert_refused(process_finish(player), 0, "torn");
    ck_assert_str_eq(file_read(textf("%s.damaged", path)), torn);
    assert_holds(only_log());
}

TEST(a_log_that_lacks_only_its_last_newline_loses_no_move) {
    json_t *last = leave_game(5);
    file_write_bytes(only_log(), file_read(only_log()), file_size(only_log()) - 1);
    process *player = resume_at(last);
    make_moves(player, 1);
    ck_assert_int_eq(process_finish(player).status, 0);
    assert_holds(only_log());
}

static const struct {
    const char *old, *fresh;
} damages[] = {
    {"\"seq\":3,", "\"seq\":3,,"},
    {"\"score\":0", "\"score\":1000"},
    {"{\"event\":\"start\"", "rubbish"},
};

TEST_EACH(a_damaged_log_is_named_and_left_and_a_game_starts, damages) {
    leave_game(5);
    const char *path = only_log();
    const char *damaged = replaced(file_read(path), damages[_i].old, damages[_i].fresh);
    file_write(path, damaged);
    outcome run = RUN(circling(4), "--resume");
    assert_refused(run, 0, basename(path));
    assert_field(event_at(run.out, 0), "event", "start");
    ck_assert_str_eq(file_read(path), damaged);
}

TEST(an_empty_log_does_not_hide_the_game_before_it) {
    json_t *last = leave_game(3);
    ck_assert_int_eq(utime(only_log(), &(struct utimbuf){1000, 1000}), 0);
    file_write(LOGS_FOLDER "/empty.jsonl", "");
    ck_assert_int_eq(process_finish(resume_at(last)).status, 0);
}
