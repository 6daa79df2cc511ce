/* The read-only socket, as `nc` sees it. */
#include "support/games.h"

#include "kit/io/address.h"

#include <parlor/service.h>
#include <stdio.h>
#include <unistd.h>

enum { SMALL_WINDOW = 1 << 15 };

static process *host_on(const char *where, const char *size) {
    process *host = START("--listen", where, "--seed", "1", "--size", size, "--no-log");
    stream_expect(host->io, "start");
    return host;
}

static stream *watcher_of(const process *host, int receive_buffer) {
    stream *watcher = stream_connect(process_address(host), receive_buffer);
    stream_expect(watcher, "state");
    return watcher;
}

static void assert_follows(stream *watcher, process *host) {
    json_t *move = make_moves(host, 1);
    ck_assert(json_equal(stream_expect(watcher, "move"), move));
}

TEST(the_socket_is_on_loopback_unless_told_otherwise) {
    process *host = host_on("0", "4");
    assert_contains(process_address(host), "127.0.0.1:");
    assert_refused(process_finish(host), 0, "spectator: listening on ");
}

TEST(ipv6_works_where_the_machine_has_it) {
    parlor_error error;
    int probe = address_listen("[::1]:0", "--listen", &error);
    if (probe < 0) {
        fprintf(stderr, "no IPv6 here, so only the error is checked: %s\n", error.message);
        assert_refused(RUN("", "--listen", "[::1]:0"), 1, "[::1]");
        return;
    }
    close(probe);
    process *host = host_on("[::1]:0", "4");
    assert_contains(process_address(host), "[::1]:");
    assert_follows(watcher_of(host, 0), host);
    process *viewer = START("watch", process_address(host));
    stream_expect(viewer->io, "state");
    assert_follows(viewer->io, host);
}

TEST(a_busy_port_is_an_error_before_the_game_starts) {
    listener taken = listener_open();
    outcome run = RUN("left\n", "--listen", taken.address);
    assert_refused(run, 1, taken.address);
    assert_contains(run.err, "in use");
    ck_assert_str_eq(run.out, "");
    ck_assert_uint_eq(log_count(), 0);
}

TEST(a_late_joiner_gets_the_position_unasked_and_can_record_a_log) {
    process *host = host_on("0", "4");
    json_t *last = make_moves(host, 5);
    stream *watcher = stream_connect(process_address(host), 0);
    const char *first = stream_until(watcher, "\"state\"");
    assert_events(first, "state");
    for (const char *const *key = ARGV("seq", "board", "score", "table"); *key; key++)
        assert_field(event_at(first, 0), *key, field(last, *key));
    assert_field(event_at(first, 0), "game", "2048");

    /* The third undo goes back past what the watcher has seen. */
    make_moves(host, 2);
    stream_say(host->io, "undo\nundo\nundo");
    stream_say(host->io, circling(4));
    process_finish(host);
    const char *recording = textf("%s%s", first, stream_rest(watcher));
    assert_field(event_at(recording, -1), "event", "bye");
    file_write("recording", recording);
    assert_holds("recording");
    outcome replayed = RUN("", "replay", "recording", "--speed", "max");
    ck_assert_str_eq(story_of(replayed.out), story_of(recording));
}

TEST(a_watcher_stays_through_a_rematch_and_after_closing_its_sending_side) {
    process *host = host_on("0", "4");
    stream *watcher = watcher_of(host, 0);
    stream_finish(watcher);
    assert_follows(watcher, host);
    stream_ask(host->io, "new 2048 size=5", "over");
    stream_expect(host->io, "start");
    stream_expect(watcher, "over");
    assert_field(stream_expect(watcher, "start"), "options.size", "5");
    assert_follows(watcher, host);
}

static const char *const meddling[] = {"left", "up", "undo", "new", "new 2048 size=5"};

TEST_EACH(a_watcher_cannot_play, meddling) {
    process *host = host_on("0", "4");
    make_moves(host, 1);
    stream *watcher = watcher_of(host, 0);
    assert_field(stream_ask(watcher, meddling[_i], "error"), "code", "read-only");
    assert_field(stream_ask(host->io, "state", "state"), "seq", "2");
}

TEST(replies_go_to_the_asker_alone_and_quit_ends_only_its_visit) {
    process *host = host_on("0", "4");
    stream *asker = watcher_of(host, 0), *other = watcher_of(host, 0);
    stream_ask(asker, " STATE \r", "state");
    stream_ask(asker, "legal", "legal");
    assert_contains(field(stream_ask(asker, "list", "tables"), "tables"), "main");
    stream_ask(asker, "watch main", "state");
    stream_ask(asker, "watch elsewhere", "error");
    stream_ask(asker, "quit", "bye");
    ck_assert_str_eq(stream_rest(asker), "");
    assert_follows(other, host);
}

TEST(text_draws_boards_until_json_is_asked_for) {
    process *host = START("--listen", "0", "--board", "512,512,0,0" EMPTY_ROWS);
    stream_expect(host->io, "start");
    stream *person = watcher_of(host, 0), *program = watcher_of(host, 0);
    stream_say(person, "text");
    assert_lacks(stream_until(person, "512"), "{");
    stream_ask(host->io, "left", "move");
    assert_lacks(stream_until(person, "1024"), "{");
    stream_expect(program, "move");

    stream_say(person, "json");
    stream_until(person, "{\"event\"");
    stream_ask(host->io, "down", "move");
    assert_contains(stream_until(person, "\"event\":\"move\""), "\"down\"");
}

TEST(an_overlong_line_closes_that_socket_only) {
    process *host = host_on("0", "4");
    stream *talker = watcher_of(host, 0), *other = watcher_of(host, 0);
    assert_field(stream_ask(talker, repeated("x", PARLOR_MAX_COMMAND + 1), "error"), "code",
                 "limit");
    stream_rest(talker);
    assert_follows(other, host);
}

TEST(watchers_come_and_go_without_disturbing_the_rest) {
    process *host = host_on("0", "4");
    stream *watchers[100];
    for (size_t i = 0; i < COUNT_OF(watchers); i++)
        watchers[i] = watcher_of(host, 0);
    json_t *move = make_moves(host, 1);
    for (size_t i = 0; i < COUNT_OF(watchers); i += 2)
        stream_close(watchers[i]);
    make_moves(host, 3);
    ck_assert_int_eq(process_kill(host, SIGTERM).status, 0);
    for (size_t i = 1; i < COUNT_OF(watchers); i += 2) {
        ck_assert(json_equal(stream_event(watchers[i]), move));
        assert_events(stream_rest(watchers[i]), "move move move bye");
    }
}

/* Plays on without waiting for any watcher, and returns what the player saw. */
static const char *race_ahead(process *host, size_t moves) {
    stream_say(host->io, textf("%sstate", circling(moves)));
    return stream_until(host->io, "\"state\"");
}

static int64_t last_seq(const char *events) {
    return json_number_at(parse_json(line_of(events, count_of(events, "\n"))), "seq");
}

/* Reads up to `seq`. Each gap must end in a `state`. */
static int gaps_on_the_way_to(stream *watcher, int64_t seq) {
    int gaps = 0;
    for (int64_t seen = 1; seen < seq;) {
        json_t *event = stream_event(watcher);
        if (json_number_at(event, "seq") != seen + 1) {
            assert_field(event, "event", "state");
            gaps++;
        }
        seen = json_number_at(event, "seq");
    }
    return gaps;
}

TEST(a_watcher_less_than_a_mebibyte_behind_misses_nothing) {
    process *host = host_on("0", "8");
    stream *slow = watcher_of(host, SMALL_WINDOW);
    const char *played = race_ahead(host, 2900);
    ck_assert_uint_gt(strlen(played), 900 << 10);
    ck_assert_uint_lt(strlen(played), 1 << 20);
    ck_assert_int_eq(gaps_on_the_way_to(slow, last_seq(played)), 0);
}

TEST(a_watcher_further_behind_gets_whole_lines_and_then_the_position) {
    process *host = host_on("0", "8");
    stream *slow = watcher_of(host, SMALL_WINDOW);
    ck_assert_int_gt(gaps_on_the_way_to(slow, last_seq(race_ahead(host, 20000))), 0);
    assert_follows(slow, host);
}

TEST(a_watcher_that_never_reads_holds_up_neither_the_game_nor_the_exit) {
    process *host = host_on("0", "8");
    stream *deaf = watcher_of(host, SMALL_WINDOW);
    stream_say(deaf, repeated("state\n", 5000));
    race_ahead(host, 5000);
    ck_assert_int_eq(process_finish(host).status, 0);
}

TEST(more_watchers_than_one_batch_are_all_greeted) {
    process *player = START("--listen", "0");
    const char *where = process_address(player);
    stream *watchers[300];
    for (size_t i = 0; i < COUNT_OF(watchers); i++)
        stream_expect(watchers[i] = stream_connect(where, 0), "state");
    process_freeze(player);
    for (size_t i = 0; i < COUNT_OF(watchers); i++)
        stream_say(watchers[i], "ping");
    kill(player->pid, SIGCONT);
    for (size_t i = 0; i < COUNT_OF(watchers); i++)
        stream_expect(watchers[i], "pong");
}
