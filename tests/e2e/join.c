/* `parlor join` and `parlor watch` against a host, and against one that cannot be trusted. */
#include "support/games.h"
#include "support/hosting.h"

TEST(friends_meet_by_a_code) {
    process *server = SERVE(NULL);
    const char *where = process_address(server);
    process *ada = START("join", where, "tictactoe", "--name", "ada");
    const char *code = field(stream_expect(ada->io, "seat"), "table");
    process *bob = START("join", where, code, "--name", "bob");
    assert_field(next_named(ada->io, "start"), "players", "[\"ada\",\"bob\"]");
    next_named(bob->io, "start");
    guests_play(&(guest){.io = ada->io}, &(guest){.io = bob->io}, "1 4 2 5 3");
    ck_assert_str_ne(field(stream_expect(bob->io, "over"), "seed"), "");
    assert_clean(process_finish(ada));
    assert_clean(process_finish(bob));
}

TEST(a_script_is_answered_in_order_to_its_end) {
    process *server = SERVE(NULL);
    outcome run = RUN("5\nstate\nundo\nscores\n", "join", process_address(server), "tictactoe",
                      "--vs", "easy", "--side", "x");
    assert_clean(run);
    assert_events(run.out, "seat start move move state undo undo scores");
    run = RUN("", "join", process_address(server), "2048", "--size", "5", "--rules", "twos");
    assert_field(event_at(run.out, 1), "options", "{\"rules\":\"twos\",\"size\":5}");
}

static const int endings[] = {SIGTERM, SIGKILL};

TEST_EACH(a_player_rejoins_by_itself_when_the_host_returns, endings) {
    process *server = SERVE(NULL);
    const char *where = process_address(server);
    process *player = START("join", where, "2048");
    next_named(player->io, "start");
    json_t *last = make_moves(player, 3);
    WAIT_UNTIL(count_of(hosted_logs(), "\"move\":") == 3);
    process_kill(server, endings[_i]);
    START("serve", "--frontend", "spectator", "--listen", where);
    ck_assert_str_eq(board_of(next_named(player->io, "state")), board_of(last));
    stream_expect(player->io, "seats");
    assert_field(make_moves(player, 1), "seq", "5");
    ck_assert_int_eq(process_finish(player).status, 0);
}

TEST(watching_a_host_shows_a_live_list_to_choose_from) {
    process *server = SERVE(NULL);
    process *fan = START("watch", process_address(server));
    assert_field(stream_expect(fan->io, "tables"), "total", "0");
    guest g = guest_arrive(server, "ada");
    guest_sit(&g, "new 2048");
    assert_contains(field(stream_expect(fan->io, "tables"), "tables"), g.table);
    stream_ask(fan->io, textf("watch %s", g.table), "state");
    ck_assert_str_eq(refusal_of(fan->io, "left"), "read-only");
    stream_say(g.io, "leave");
    outcome end = process_wait(fan);
    assert_clean(end);
    assert_events(end.out, "over closed");
}

TEST(refusals_name_their_cause) {
    const char *where = process_address(SERVE(NULL));
    assert_refused(RUN("", "join", where, "NOPE"), 1, "there is no table 'NOPE'");
    assert_refused(RUN("", "watch", where, "NOPE"), 1, "there is no table 'NOPE'");
    assert_refused(RUN("", "join", where, "2048", "--size", "9"), 2, "size must be");
    assert_refused(RUN("", "join", where, "X\nleave"), 2, "line break");
    const char *local = process_address(START("--listen", "0"));
    assert_refused(RUN("", "join", local, "2048"), 1, "can only be watched");
}

TEST(a_hosts_words_reach_a_terminal_as_text) {
    listener mock = listener_open();
    process *fan = START("watch", mock.address, "--frontend", "plain");
    stream *host = listener_accept(mock);
    stream_say(host,
               "{\"event\":\"tables\",\"tables\":[{\"table\":\"A\\u001b[2J\",\"game\":\"\\u009b\","
               "\"players\":[\"\\u202Eevil\",7]}]}");
    stream_say(host,
               "{\"event\":\"seats\",\"table\":\"\\u001b\",\"seats\":[{\"name\":\"\\u001b]0;x\","
               "\"presence\":\"away\",\"seconds\":9223372036854775807},1,2]}");
    stream_say(host,
               "{\"event\":\"ok\",\"message\":\"\\u001b[31m\"}\n{\"event\":\"novel\",\"message\":"
               "\"\\u0007\"}\n{\"event\":\"bye\"}");
    outcome end = process_wait(fan);
    assert_clean(end);
    assert_contains(end.out, "A?[2J");
    ck_assert_ptr_null(strpbrk(end.out, "\033\007\x9B\xAE"));
}

TEST(a_token_from_a_host_cannot_smuggle_a_command) {
    listener mock = listener_open();
    START("join", mock.address, "ABCD");
    stream *host = listener_accept(mock);
    stream_say(host, "{\"event\":\"tables\",\"tables\":[]}");
    stream_until(host, "join ABCD");
    stream_say(host,
               "{\"event\":\"seat\",\"table\":\"ABCD\",\"seat\":0,\"token\":\"abc\\nresign\"}");
    stream_finish(host);
    host = listener_accept(mock);
    stream_say(host, "{\"event\":\"tables\",\"tables\":[]}");
    stream_until(host, "rejoin abc");
    ck_assert_str_eq(stream_line(host), "ping");
}

TEST(a_spectator_cannot_speak_for_the_player_that_it_watches) {
    process *server = SERVE(NULL);
    guest other = guest_arrive(server, "bob");
    guest_sit(&other, "new 2048");
    process *player = START("join", process_address(server), "2048", "--listen", "0");
    const char *table = field(next_named(player->io, "start"), "table");
    stream *fan = stream_connect(process_address(player), 0);
    stream_expect(fan, "state");
    ck_assert_str_eq(refusal_of(fan, textf("watch %s", other.table)), "no-such-table");
    assert_field(stream_ask(fan, "list", "tables"), "total", "1");
    assert_field(make_moves(player, 1), "table", table);
}

TEST(a_seat_on_the_host_ends_with_taking_over_a_replay) {
    RUN("1\n4\n", "tictactoe", "--vs", "human");
    const char *script = textf("replay %s", strrchr(only_log(), '/') + 1);
    process *player = START("join", process_address(SERVE(NULL)), "tictactoe", "--vs", "easy");
    next_named(player->io, "start");
    stream_say(player->io, script);
    next_named(player->io, "start");
    stream_say(player->io, "takeover\nresign");
    assert_field(next_named(player->io, "error"), "code", "not-allowed");
    assert_clean(process_finish(player));
}

TEST(a_slow_reader_gets_every_answer) {
    const char *where = process_address(SERVE("--max-commands", "100000"));
    file_write("script", repeated("games\n", 300));
    outcome run = SHELL(textf("\"$0\" join %s 2048 < script | (sleep 1; cat)", where));
    assert_clean(run);
    ck_assert_uint_eq(count_of(run.out, "{\"event\":\"games\""), 300);
}

TEST(a_command_for_a_host_that_was_given_up_is_refused) {
    listener mock = listener_open();
    process *fan = START("watch", mock.address, "--frontend", "stdio", "--http", "0");
    stream_say(listener_accept(mock), textf("%snonsense", line_of(RUN("state\n", NULL).out, 2)));
    process_announced(fan, "not valid JSON");
    stream_say(fan->io, "list");
    assert_field(next_named(fan->io, "error"), "code", "unavailable");
}

TEST(a_scripts_next_move_wakes_its_game) {
    process *player =
        START("join", process_address(SERVE("--idle-table", "2")), "2048", "--seed", "1");
    next_named(player->io, "start");
    const char *board = board_of(stream_ask(player->io, "left", "move"));
    assert_field(stream_expect(player->io, "closed"), "asleep", "true");
    stream_ask(player->io, "right", "seat");
    ck_assert_str_eq(board_of(stream_expect(player->io, "state")), board);
    assert_field(next_named(player->io, "move"), "move", "right");
    assert_clean(process_finish(player));
}

TEST(a_person_continues_a_sleeping_game_over_a_new_link) {
    process *server = SERVE("--idle-table", "2");
    const char *where = process_address(server);
    process *player =
        START("join", where, "2048", "--seed", "1", "--frontend", "stdio,web", "--http", "0");
    next_named(player->io, "start");
    const char *board = board_of(stream_ask(player->io, "left", "move"));
    ck_assert_str_ne(field(stream_expect(player->io, "closed"), "left"), "");
    stream_expect(player->io, "tables");
    process_kill(server, SIGTERM);
    START("serve", "--frontend", "spectator", "--listen", where);
    assert_field(stream_expect(player->io, "ok"), "reconnected", "true");
    stream_expect(player->io, "tables");
    stream_say(player->io, "continue");
    ck_assert_str_eq(board_of(next_named(player->io, "state")), board);
}

TEST(a_person_who_watches_follows_the_player_to_a_new_table) {
    process *server = SERVE(NULL);
    guest g = guest_arrive(server, "ada");
    guest_sit(&g, "new 2048");
    process *fan =
        START("watch", process_address(server), g.table, "--frontend", "stdio,web", "--http", "0");
    next_named(fan->io, "state");
    stream_say(g.io, "resign\nnew 2048 size=5");
    assert_contains(field(next_named(fan->io, "state"), "options"), "\"size\":5");
}
