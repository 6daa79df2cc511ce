/* Pairing, races, the daily game and past games under `parlor join` and `parlor watch`. */
#include "support/games.h"
#include "support/hosting.h"

#include <stdlib.h>

static process *far_host_at(const char *where) {
    return process_start(ARGV("env", textf("XDG_DATA_HOME=%s/far", getenv("HOME")), PARLOR_PROGRAM,
                              "serve", "--frontend",
                              "spectator," PARLOR_TEST_PLUGINS "/clockwork.so", "--listen", where));
}

static process *far_host(void) {
    return far_host_at("0");
}

TEST(the_lobby_takes_commands_and_ends_with_the_input) {
    const char *where = process_address(far_host());
    assert_events(RUN("", "join", where).out, "tables");
    outcome run = RUN("text\nnew 2048\nleave\nstats\n", "join", where);
    assert_clean(run);
    assert_contains(column(run.out, "event"), "tables error seat start over ok");
    assert_field(event_at(run.out, -1), "event", "stats");
}

static const char *const line_frontends[] = {"stdio", "plain"};

TEST_EACH(the_list_of_watch_outlasts_the_input, line_frontends) {
    process *server = far_host();
    process *fan = START("watch", process_address(server), "--frontend", line_frontends[_i]);
    stream_finish(fan->io);
    stream_line(fan->io);
    guest g = guest_arrive(server, "ada");
    guest_sit(&g, "new 2048");
    assert_contains(stream_until(fan->io, g.table), "ada");
}

static const char *const bad_flags[][4] = {
    {"tictactoe", "--pair", "--race", "contradict"},
    {"tictactoe", "--pair", "--vs=hard", "contradict"},
    {"tictactoe", "--clock=1+0", "--days=1", "contradict"},
    {"2048", "--register", "--login=ABC", "contradict"},
    {"2048", "--goal=64", "--private", "add --race"},
    {"ABCD", "--clock=3+2", "--rated", "needs a game"},
    {"tictactoe", "--clock=3+2 vs=easy", "--rated", "one word"},
};

TEST_EACH(flags_that_make_no_sense_are_usage_errors, bad_flags) {
    const char *const *row = bad_flags[_i];
    assert_refused(RUN("", "join", listener_open().address, row[0], row[1], row[2]), 2, row[3]);
}

TEST(a_scripts_move_waits_for_its_opponent) {
    process *server = far_host();
    const char *where = process_address(server);
    process *ada = START("join", where, "tictactoe", "--pair", "--clock", "3+2", "--name", "ada");
    stream_say(ada->io, "b2");
    stream_finish(ada->io);
    assert_field(stream_expect(ada->io, "ok"), "pairing", "tictactoe");
    guest bob = guest_arrive(server, "bob");
    stream_say(bob.io, "pair tictactoe clock=3+2");
    outcome run = process_wait(ada);
    assert_clean(run);
    assert_field(event_at(run.out, 1), "terms", "{\"clock\":\"3+2\"}");
    bool is_first = str_equal(field(event_at(run.out, 0), "seat"), "0");
    assert_contains(run.out, is_first ? "\"move\":\"b2\"" : "not-your-turn");
}

TEST(pairing_can_be_withdrawn_and_outlasts_the_link) {
    process *server = far_host();
    const char *where = process_address(server);
    assert_clean(RUN("leave\n", "join", where, "tictactoe", "--pair"));
    assert_events(RUN("join NOPE\nleave\n", "join", where, "tictactoe", "--pair").out,
                  "ok error ok");
    assert_events(RUN("logout\n", "join", where, "tictactoe", "--pair", "--register").out,
                  "account ok account");
    process *ada = START("join", where, "tictactoe", "--pair", "--name", "ada");
    stream_finish(ada->io);
    stream_expect(ada->io, "ok");
    process_kill(server, SIGTERM);
    stream_say(guest_arrive(far_host_at(where), "bob").io, "pair tictactoe");
    outcome run = process_wait(ada);
    ck_assert_int_eq(run.status, 0);
    assert_events(run.out, "ok seat start");
}

static void await_racers(stream *s, size_t count) {
    while (json_array_size(json_object_get(next_named(s, "race"), "racers")) != count)
        continue;
}

/* Reads to the countdown, and lets it pass. */
static void count_down(const process *server, stream *s) {
    while (!str_equal(field(next_named(s, "race"), "state"), "countdown"))
        continue;
    let_time_pass(server, 3);
}

TEST(scripts_race_and_a_watcher_sees_it_to_the_end) {
    process *server = far_host();
    const char *where = process_address(server);
    process *ada =
        START("join", where, "2048", "--race", "--goal", "2048", "--minutes", "1", "--name", "ada");
    json_t *race = stream_expect(ada->io, "race");
    assert_field(race, "goal", "2048");
    const char *code = field(race, "race");
    process *fan = START("watch", where, code);
    stream_finish(fan->io);
    stream_expect(fan->io, "race");
    process *bob = START("join", where, code, "--name", "bob");
    stream_say(bob->io, circling(8));
    stream_finish(bob->io);
    await_racers(ada->io, 2);
    stream_say(ada->io, "go\nstate");
    count_down(server, ada->io);
    next_named(ada->io, "state");
    outcome raced = process_wait(bob);
    assert_clean(raced);
    assert_contains(column(raced.out, "event"), "move");
    assert_lacks(raced.out, "unknown-command");

    outcome again = RUN("", "join", where, code, "--name", "bob");
    assert_clean(again);
    assert_contains(column(again.out, "event"), "seat state");

    let_time_pass(server, 61);
    outcome seen = process_wait(fan);
    assert_clean(seen);
    assert_field(event_at(seen.out, -1), "final", "true");
    assert_lacks(column(seen.out, "event"), "tables");
    stream_until(ada->io, "\"final\":true");
    assert_clean(process_finish(ada));
    assert_field(event_at(RUN("", "watch", where, code).out, -1), "final", "true");
}

TEST(a_script_asks_for_a_rematch_and_races_again) {
    process *server = far_host();
    process *ada = START("join", process_address(server), "--race", "--minutes", "1");
    guest bob = guest_arrive(server, "bob");
    const char *first = field(stream_expect(ada->io, "race"), "race");
    stream_say(bob.io, textf("join %s", first));
    await_racers(ada->io, 2);
    stream_say(ada->io, "go");
    count_down(server, ada->io);
    next_named(ada->io, "start");
    let_time_pass(server, 61);
    stream_until(ada->io, "\"final\":true");
    stream_say(ada->io, "rematch");
    await_racers(ada->io, 1);
    stream_say(bob.io, "rematch");
    await_racers(ada->io, 2);
    stream_say(ada->io, textf("go\n%s", circling(4)));
    stream_finish(ada->io);
    count_down(server, ada->io);
    ck_assert_str_ne(field(next_named(ada->io, "start"), "terms.race"), first);
    outcome end = process_wait(ada);
    assert_clean(end);
    assert_contains(column(end.out, "event"), "move");
}

TEST(a_script_ends_with_a_race_that_never_begins) {
    process *server = far_host();
    process *ada = START("join", process_address(server), "--race");
    stream_finish(ada->io);
    stream_expect(ada->io, "race");
    let_time_pass(server, 7201);
    outcome end = process_wait(ada);
    assert_clean(end);
    assert_field(event_at(end.out, -1), "event", "closed");
}

static process *start_proxy(const char *port, const char *where) {
    process *proxy = process_start(ARGV("socat", "-d", "-d",
                                        textf("TCP-LISTEN:%s,bind=127.0.0.1,reuseaddr", port),
                                        textf("TCP:%s", where)));
    process_announced(proxy, "listening on");
    return proxy;
}

static const char *const ways_in[][2] = {{"join", NULL}, {"join", "--register"}, {"watch", NULL}};

TEST_EACH(a_race_outlasts_the_link, ways_in) {
    process *server = far_host();
    const char *where = process_address(server);
    guest ada = guest_arrive(server, "ada"), cy = guest_arrive(server, "cy");
    const char *code = field(stream_ask(ada.io, "race 2048 minutes=1", "race"), "race");
    stream_ask(cy.io, textf("join %s", code), "race");
    process *proxy = start_proxy("0", where);
    const char *near = process_announced(proxy, "listening on AF=2 ");
    process *bob = START(ways_in[_i][0], near, code, "--name", "bob", ways_in[_i][1]);
    next_named(bob->io, "race");
    process_kill(proxy, SIGKILL);
    process_announced(bob, "lost the link");
    proxy = start_proxy(strchr(near, ':') + 1, where);
    next_named(bob->io, "race");

    stream_say(ada.io, "go");
    count_down(server, bob->io);
    bool races = str_equal(ways_in[_i][0], "join");
    const char *id = field(next_named(bob->io, races ? "start" : "standings"), "id");
    process_kill(proxy, SIGKILL);
    start_proxy(strchr(near, ':') + 1, where);
    assert_field(next_named(bob->io, races ? "state" : "race"), "id", id);
    let_time_pass(server, 61);
    stream_until(bob->io, "\"final\":true");
    outcome end = process_finish(bob);
    ck_assert_int_eq(end.status, 0);
    assert_lacks(end.out, "error");
}

TEST(the_daily_game_is_the_hosts_for_an_account_alone) {
    const char *where = process_address(far_host());
    json_t *start = event_at(RUN("", "join", where, "2048", "--daily", "--name", "Ada").out, 1);
    assert_field(start, "practice", "true");
    assert_field(start, "terms", "");
    start = event_at(RUN(circling(4), "join", where, "--daily", "--register").out, 2);
    assert_field(start, "practice", "");
    ck_assert_str_ne(field(start, "terms.daily"), "");
    assert_field(event_at(RUN("", "join", where, "2048").out, 2), "terms", "");
    assert_field(event_at(RUN("", "join", where, "--daily", "--size", "5").out, 2), "terms", "");
    SHELL("rm -r " DATA_FOLDER "/seats");
    assert_field(event_at(RUN("", "join", where, "--daily").out, 2), "id", field(start, "id"));
}

TEST(a_finished_game_is_shown_by_its_id) {
    const char *where = process_address(far_host());
    outcome played = RUN(textf("%sresign\n", circling(600)), "join", where, "2048", "--size", "8");
    const char *id = field(event_at(played.out, 1), "id");
    outcome seen = RUN("", "watch", where, id);
    assert_clean(seen);
    ck_assert_str_eq(column(seen.out, "move"), column(played.out, "move"));
    assert_field(event_at(seen.out, -1), "event", "over");
    assert_refused(RUN("", "watch", where, "00000000000000"), 1, "no game has the id");
}

TEST(an_unfinished_game_is_shown_as_far_as_it_goes) {
    const char *where = process_address(far_host());
    outcome played = RUN(circling(6), "join", where, "2048");
    const char *id = field(event_at(played.out, 1), "id");
    WAIT_UNTIL(
        str_equal(column(RUN("", "watch", where, id).out, "move"), column(played.out, "move")));
    assert_clean(RUN("", "watch", where, id));
}
