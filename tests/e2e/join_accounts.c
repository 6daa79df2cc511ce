/* The keys that `parlor join` keeps, and the seats of an account. */
#include "support/games.h"
#include "support/hosting.h"

#include <stdlib.h>

#define KEYS DATA_FOLDER "/keys"

/* Parlor with another data folder, as on another machine. */
#define ELSEWHERE(folder, ...)                                                                     \
    ARGV("env", textf("XDG_DATA_HOME=%s/%s", getenv("HOME"), folder), PARLOR_PROGRAM, __VA_ARGS__)

static process *far_host_at(const char *where) {
    return process_start(ELSEWHERE("far", "serve", "--frontend",
                                   "spectator," PARLOR_TEST_PLUGINS "/clockwork.so", "--listen",
                                   where));
}

static process *far_host(void) {
    return far_host_at("0");
}

/* Returns the key. */
static const char *register_as(const char *where, const char *name) {
    outcome run = RUN("", "join", where, "--register", "--name", name);
    assert_clean(run);
    assert_events(run.out, "account tables");
    return field(event_at(run.out, 0), "key");
}

static const char *who_am_i(const char *where) {
    return field(event_at(RUN("account\n", "join", where).out, -1), "name");
}

static guest sign_in(const process *server, const char *command) {
    guest g = guest_arrive(server, "someone");
    stream_ask(g.io, command, "account");
    return g;
}

TEST(a_key_is_kept_for_the_user_alone_and_signs_in_later_runs) {
    const char *where = process_address(far_host());
    const char *key = register_as(where, "Ada");
    ck_assert_str_eq(SHELL("stat -c %a " KEYS " " KEYS "/*").out, "700\n600\n");
    outcome run = RUN(textf("%sdevices\n", circling(4)), "join", where, "2048");
    assert_clean(run);
    assert_contains(column(run.out, "event"), "account seat start ");
    assert_contains(column(run.out, "event"), " move ");
    assert_field(event_at(run.out, 2), "players", "[\"Ada\"]");
    assert_contains(field(event_at(run.out, -1), "devices"), "\"label\":\"Terminal");
    assert_lacks(run.out, key);
    assert_contains(SHELL(textf("grep -rl %s data far", key)).out, KEYS);
    ck_assert_str_eq(SHELL(textf("grep -rl %s data far | wc -l", key)).out, "1\n");
    assert_field(stream_expect(START("watch", where)->io, "account"), "name", "Ada");
    ck_assert_str_eq(register_as(where, "Ada"), "");
}

TEST(a_key_goes_to_no_other_host) {
    register_as(process_address(far_host()), "Ada");
    listener other = listener_open();
    START("join", other.address, "2048");
    stream *link = listener_accept(other);
    stream_say(link, "{\"event\":\"tables\",\"tables\":[]}");
    assert_lacks(stream_until(link, "new 2048"), "login");
}

TEST(people_and_watchers_are_not_shown_a_devices_key) {
    const char *where = process_address(far_host());
    process *player =
        START("join", where, "2048", "--frontend", "stdio,web", "--http", "0", "--listen", "0");
    next_named(player->io, "start");
    stream *fan = stream_connect(process_address(player), 0);
    stream_expect(fan, "state");
    stream_say(player->io, "register Ada\nrecovery");
    json_t *account = next_named(player->io, "account");
    assert_field(account, "key", "");
    assert_field(account, "kept", "true");
    ck_assert_str_ne(field(next_named(player->io, "recovery"), "key"), "");
    stream_say(fan, "ping");
    assert_lacks(stream_until(fan, "pong"), "key");
    ck_assert_str_eq(who_am_i(where), "Ada");
}

TEST(a_code_adds_another_computer) {
    const char *where = process_address(far_host());
    register_as(where, "Ada");
    const char *code = field(event_at(RUN("link\n", "join", where).out, -1), "code");
    assert_clean(process_run("", ELSEWHERE("laptop", "join", where, "--login", code)));
    outcome later = process_run("", ELSEWHERE("laptop", "join", where, "2048"));
    assert_field(event_at(later.out, 0), "name", "Ada");
    outcome again = process_run("", ELSEWHERE("phone", "join", where, "--login", code));
    assert_refused(again, 1, "works once");
    assert_lacks(again.err, code);
    assert_refused(
        process_run("", ELSEWHERE("phone", "join", where, "--register", "--name", "ada")), 1,
        "is taken");
}

TEST(a_typed_key_is_kept_too) {
    process *server = far_host();
    guest g = guest_arrive(server, "someone");
    const char *key = field(stream_ask(g.io, "register Ada", "account"), "key");
    assert_clean(RUN(textf("login %s\n", key), "join", process_address(server)));
    ck_assert_str_eq(who_am_i(process_address(server)), "Ada");
}

TEST(logging_out_and_a_second_account_destroy_no_key) {
    const char *where = process_address(far_host());
    register_as(where, "Ada");
    assert_contains(RUN("logout\n", "join", where, "--frontend", "plain").out, "`login Ada`");
    ck_assert_str_eq(who_am_i(where), "null");
    register_as(where, "Bob");
    ck_assert_str_eq(who_am_i(where), "Bob");
    assert_clean(RUN("login ada\n", "join", where));
    ck_assert_str_eq(who_am_i(where), "Ada");
    assert_field(event_at(RUN("", "join", where, "--name", "Bob").out, 0), "name", "Bob");
    assert_events(RUN("", "join", where, "2048", "--name", "robot").out, "seat start");
    assert_clean(RUN("delete-account Ada\n", "join", where));
    assert_lacks(SHELL("cat " KEYS "/*").out, "Ada");
    assert_clean(RUN("", "join", where, "--login", "Bob"));
}

TEST_TIMES(a_revoked_key_is_forgotten_only_if_the_host_says_that_it_is_revoked, 2) {
    process *server = far_host();
    const char *where = process_address(server), *key = register_as(where, "Ada");
    const char *code = field(event_at(RUN("link\n", "join", where).out, -1), "code");
    process *present = _i ? START("join", where) : NULL;
    if (present)
        next_named(present->io, "tables");
    stream_ask(sign_in(server, textf("login %s", code)).io, "revoke 1", "devices");
    if (present)
        assert_field(next_named(present->io, "account"), "cause", "revoked");
    outcome run = present ? process_finish(present) : RUN("", "join", where);
    assert_refused(run, 0,
                   present ? "the key for Ada is forgotten" : "does not know the key for Ada");
    assert_lacks(run.err, key);
    ck_assert_str_eq(SHELL("ls " KEYS " | wc -l").out, present ? "0\n" : "1\n");
}

TEST(a_key_that_was_put_aside_is_kept_although_it_is_refused) {
    process *server = far_host();
    const char *where = process_address(server), *key = register_as(where, "Ada");
    register_as(where, "Bob");
    stream_ask(sign_in(server, textf("login %s", key)).io, "delete-account Ada", "account");
    assert_refused(RUN("login Ada\n", "join", where), 0, "does not know the key for Ada");
    assert_contains(SHELL("cat " KEYS "/*").out, key);
    ck_assert_str_eq(who_am_i(where), "Bob");
}

/* Stops the host, and starts one at the same address with that data folder. */
static process *restart_in(process *server, const char *folder) {
    const char *where = process_address(server);
    process_kill(server, SIGTERM);
    server =
        process_start(ELSEWHERE(folder, "serve", "--frontend", "spectator", "--listen", where));
    process_address(server);
    return server;
}

TEST_TIMES_ON_FILES(a_key_outlasts_a_host_on_the_wrong_folder_even_if_the_name_is_claimed_there,
                    2) {
    process *server = far_host();
    const char *where = process_address(server);
    register_as(where, "Ada");
    server = restart_in(server, "empty");
    assert_refused(RUN("", "join", where), 0, "the key is kept");
    assert_clean(RUN("", "join", where));
    if (_i)
        register_as(where, "Ada");
    server = restart_in(server, "far");
    assert_clean(RUN("", "join", where));
    ck_assert_str_eq(who_am_i(where), "Ada");
    restart_in(server, "another");
    assert_refused(RUN("", "join", where), 0, "the key is kept");
}

TEST_ON_FILES(a_guests_game_outlasts_a_host_on_the_wrong_folder) {
    process *server = far_host();
    const char *where = process_address(server);
    const char *id = field(event_at(RUN(circling(6), "join", where, "2048").out, 1), "id");
    server = restart_in(server, "empty");
    assert_refused(RUN("resign\n", "join", where, "2048"), 0, "closed");
    assert_clean(RUN(circling(6), "join", where, "2048"));
    restart_in(server, "far");
    assert_contains(RUN("", "join", where, "2048").out, id);
}

TEST_ON_FILES(the_next_link_of_the_same_run_tries_an_unknown_key_again) {
    process *server = far_host();
    const char *where = process_address(server);
    register_as(where, "Ada");
    server = restart_in(server, "empty");
    process *player = START("join", where, "--frontend", "stdio,web", "--http", "0");
    next_named(player->io, "tables");
    restart_in(server, "far");
    assert_field(next_named(player->io, "account"), "name", "Ada");
}

TEST(a_key_that_cannot_be_kept_is_not_hidden_from_anyone) {
    file_write(KEYS, "in the way");
    outcome run = RUN("", "join", process_address(far_host()), "--register", "--name", "Ada",
                      "--frontend", "stdio,web", "--http", "0");
    assert_contains(run.err, "your key cannot be kept");
    assert_contains(run.out, "\"key\":");
}

TEST(a_guest_whose_name_is_an_accounts_still_plays) {
    process *server = far_host();
    sign_in(server, "register Ada");
    outcome run = RUN("new\n", "join", process_address(server), "2048", "--name", "Ada");
    assert_refused(run, 0, "belongs to an account");
    assert_lacks(run.out, "error");
    assert_field(event_at(run.out, 1), "players", "[\"guest\"]");
}

TEST(a_new_link_signs_in_before_it_takes_the_seat_back) {
    process *server = far_host();
    const char *where = process_address(server);
    process *player = START("join", where, "2048", "--register", "--name", "Ada");
    next_named(player->io, "start");
    json_t *last = make_moves(player, 3);
    process_kill(server, SIGTERM);
    far_host_at(where);
    assert_field(stream_expect(player->io, "account"), "name", "Ada");
    ck_assert_str_eq(board_of(next_named(player->io, "state")), board_of(last));
    stream_expect(player->io, "seats");
    assert_field(make_moves(player, 1), "seq", "5");
}

TEST(a_seat_is_taken_back_although_another_device_has_changed_its_token) {
    process *server = far_host();
    const char *where = process_address(server), *key = register_as(where, "Ada");
    outcome first = RUN(textf("%saway\n", circling(6)), "join", where, "2048");
    json_t *start = event_at(first.out, 2);
    guest phone = sign_in(server, textf("login %s", key));
    guest_sit(&phone, textf("join %s", field(start, "table")));
    stream_close(phone.io);
    outcome second = RUN("away\ncontinue\n", "join", where, "2048");
    assert_clean(second);
    assert_contains(column(second.out, "event"), "seats ok seat state");
    ck_assert_str_eq(column(second.out, "id"),
                     textf("%s %s", field(start, "id"), field(start, "id")));
    ck_assert_str_eq(SHELL("ls " DATA_FOLDER "/seats | wc -l").out, "1\n");
}

TEST(a_script_sleeps_with_its_slow_game_and_wakes_for_its_turn) {
    process *server = far_host();
    process *ada = START("join", process_address(server), "tictactoe", "--days", "3", "--rated",
                         "--private", "--register", "--name", "Ada");
    const char *table = field(next_named(ada->io, "seat"), "table");
    guest bob = sign_in(server, "register Bob");
    guest_sit(&bob, textf("join %s", table));
    assert_field(next_named(ada->io, "start"), "terms",
                 "{\"days\":3,\"private\":true,\"rated\":true}");
    stream_say(ada->io, "b2");
    next_named(bob.io, "move");
    let_time_pass(server, 3600);
    assert_field(next_named(ada->io, "closed"), "asleep", "true");
    next_named(bob.io, "closed");
    stream_say(bob.io, textf("join %s\na1", table));
    assert_field(next_named(ada->io, "state"), "ply", "2");
    stream_say(ada->io, "c3");
    assert_field(next_named(ada->io, "move"), "move", "c3");
    assert_clean(process_finish(ada));
}

TEST(a_host_without_accounts_says_so) {
    listener mock = listener_open();
    process *player = START("join", mock.address, "--register", "--name", "Ada");
    stream *link = listener_accept(mock);
    stream_say(link, "{\"event\":\"tables\",\"tables\":[]}");
    stream_until(link, "register Ada");
    stream_say(link, "{\"event\":\"pong\"}\n{\"event\":\"error\",\"code\":\"unknown-command\"}");
    assert_refused(process_wait(player), 1, "has no accounts");
}

TEST(a_key_that_nobody_asked_for_is_not_kept) {
    listener mock = listener_open();
    process *player = START("join", mock.address);
    stream_say(listener_accept(mock), "{\"event\":\"tables\",\"tables\":[]}\n"
                                      "{\"event\":\"account\",\"name\":\"Eve\",\"key\":\"abc\"}");
    next_named(player->io, "account");
    ck_assert(!file_exists(KEYS));
}
