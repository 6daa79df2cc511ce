/* `parlor watch`, against the real program and against a test that plays the host. */
#include "support/games.h"

#include <parlor/service.h>
#include <unistd.h>

TEST(live_logged_watched_and_replayed_games_are_the_same_events) {
    process *host = START("--listen", "0", "--seed", "4", "--log", "live.jsonl");
    const char *start = stream_until(host->io, "\"start\"");
    stream *socket = stream_connect(process_address(host), 0);
    stream_expect(socket, "state");
    process *viewer = START("watch", process_address(host), "--log", "watched.jsonl");
    stream_finish(viewer->io);
    stream_expect(viewer->io, "state");

    stream_say(host->io, textf("%sundo\nundo\n%snew 2048 size=3 rules=twos\n%snew\n%s",
                               circling(30), circling(5), circling(400), circling(5)));
    const char *live = story_of(process_finish(host).out);
    assert_contains(live, "\"result\":\"lost\"");

    outcome watched = process_wait(viewer);
    ck_assert_int_eq(watched.status, 0);
    ck_assert_str_eq(story_of(watched.out), live);
    ck_assert_str_eq(story_of(stream_rest(socket)), live);
    ck_assert_str_eq(story_of(RUN("", "replay", "watched.jsonl", "--speed", "max").out), live);
    ck_assert_str_eq(story_of(RUN("", "replay", "live.jsonl", "--speed", "max").out),
                     textf("%s%s", story_of(start), live));
    ck_assert_uint_eq(log_count(), 0);
}

TEST(a_watched_table_is_read_only_and_can_be_passed_on) {
    process *host = START("--listen", "0");
    stream_expect(host->io, "start");
    process *relay = START("watch", process_address(host), "main", "--listen", "0");
    stream_expect(relay->io, "state");
    stream_say(relay->io, "left");
    assert_contains(stream_until(relay->io, "\"error\""), "read-only");

    stream *further = stream_connect(process_address(relay), 0);
    stream_expect(further, "state");
    json_t *move = make_moves(host, 1);
    ck_assert(json_equal(stream_expect(further, "move"), move));
}

TEST(watching_goes_on_when_a_killed_host_comes_back) {
    process *host = START("--listen", "0");
    stream_expect(host->io, "start");
    const char *where = process_address(host);
    process *viewer = START("watch", where);
    stream_expect(viewer->io, "state");
    make_moves(host, 1);
    stream_expect(viewer->io, "move");
    WAIT_UNTIL(log_count() == 1 && count_of(file_read(only_log()), "\n") == 2);
    process_kill(host, SIGKILL);

    json_t *missed = event_at(story_of(RUN(circling(4), "--resume").out), -1);
    host = START("--listen", where, "--resume");
    stream_expect(host->io, "state");
    assert_field(stream_expect(viewer->io, "state"), "board", field(missed, "board"));
    json_t *move = make_moves(host, 1);
    ck_assert(json_equal(stream_expect(viewer->io, "move"), move));
    process_finish(host);
    ck_assert_int_eq(process_wait(viewer).status, 0);
}

TEST(a_host_may_come_back_with_another_game_at_the_same_seq) {
    process *host = START("--listen", "0", "--seed", "1");
    const char *where = process_address(host);
    process *viewer = START("watch", where);
    stream_expect(viewer->io, "state");
    process_kill(host, SIGKILL);

    json_t *start = stream_expect(START("--listen", where, "--seed", "2")->io, "start");
    assert_field(stream_expect(viewer->io, "state"), "board", field(start, "board"));
}

/* start, state, move, move, state, move */
static const char *transcript(void) {
    return RUN("state\nright\nleft\nstate\nright\n", "--seed", "1", "--board", "2,0,0,0" EMPTY_ROWS)
        .out;
}

static void send_text(stream *link, const char *text) {
    stream_write(link, text, strlen(text));
}

TEST(half_a_line_from_a_dropped_link_is_forgotten) {
    const char *lines = transcript();
    listener host = listener_open();
    process *viewer = START("watch", host.address);
    stream *link = listener_accept(host);
    send_text(link, textf("%s%.50s", line_of(lines, 2), line_of(lines, 3)));
    stream_expect(viewer->io, "state");
    stream_close(link);

    link = listener_accept(host);
    send_text(link, textf("%s{\"event\":\"ping\"}\n%s{\"event\":\"bye\"}\n", line_of(lines, 5),
                          line_of(lines, 6)));
    outcome run = process_wait(viewer);
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(column(run.out, "seq"), "3 4");
}

static outcome watch_host_that_sends(const char *text) {
    listener host = listener_open();
    process *viewer = START("watch", host.address);
    send_text(listener_accept(host), text);
    outcome run = process_wait(viewer);
    assert_refused(run, 1, host.address);
    assert_lacks(run.err, "\033");
    return run;
}

TEST(a_host_that_breaks_the_rules_is_refused) {
    const char *lines = transcript();
    const char *forged = replaced(line_of(lines, 3), "\"score\":0", "\"score\":64");
    outcome run = watch_host_that_sends(textf("%s%s", line_of(lines, 2), forged));
    assert_contains(run.err, "score");
    assert_lacks(run.out, "\"move\"");
}

TEST(a_host_that_is_something_else_is_refused) {
    watch_host_that_sends("220 mail ready\033[2J\r\n");
    assert_contains(watch_host_that_sends(repeated("x", PARLOR_MAX_LINE + 1)).err, "64 KiB");
}

TEST(a_host_that_was_never_there_is_an_error) {
    listener gone = listener_open();
    close(gone.fd);
    assert_refused(RUN("", "watch", gone.address), 1, gone.address);
}

TEST(an_unknown_table_is_an_error) {
    process *host = START("--listen", "0");
    assert_refused(RUN("", "watch", process_address(host), "elsewhere"), 1, "elsewhere");
}

TEST(a_signal_ends_the_wait_for_a_silent_host) {
    listener host = listener_open();
    process *viewer = START("watch", host.address);
    listener_accept(host);
    assert_clean(process_kill(viewer, SIGTERM));
}
