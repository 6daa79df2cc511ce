/* The host as a referee: seats, turns, seeds, rematches, dropping out and restarts. */
#include "support/games.h"
#include "support/hosting.h"

TEST(two_people_play_and_are_scored) {
    process *server = SERVE(NULL);
    guest x, o;
    guests_pair(server, &x, &o);
    ck_assert_uint_eq(strspn(x.token, "0123456789abcdef"), 32);
    ck_assert_str_ne(x.token, o.token);
    ck_assert_str_eq(refusal_of(o.io, "b2"), "not-your-turn");
    guests_play(&x, &o, "1 4 2 5 3");
    assert_field(stream_expect(x.io, "over"), "winner", "0");
    const char *rows = field(stream_ask(x.io, "scores tictactoe", "scores"), "scores");
    assert_contains(rows,
                    "\"losses\":0,\"name\":\"ada\",\"options\":{\"vs\":\"human\"},\"wins\":1");
    assert_contains(rows, "\"losses\":1,\"name\":\"bob\"");

    outcome end = process_kill(server, SIGTERM);
    ck_assert_int_eq(end.status, 0);
    stream_expect(x.io, "bye");
    assert_contains(end.err, textf("table %s: bob joined\n", x.table));
    assert_lacks(textf("%s%s", end.err, hosted_logs()), x.token);
    assert_clean(RUN(hosted_logs(), "verify", "-"));
}

TEST(only_the_seated_move_and_nobody_undoes_between_two) {
    process *server = SERVE(NULL);
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "5");
    ck_assert_str_eq(refusal_of(x.io, "undo"), "not-allowed");
    ck_assert_str_eq(refusal_of(o.io, "1 seq=1"), "stale");
    guest third = guest_arrive(server, "eve");
    ck_assert_str_eq(refusal_of(third.io, "state"), "no-game");
    ck_assert_str_eq(refusal_of(third.io, textf("join %s", x.table)), "table-full");
    ck_assert_str_eq(refusal_of(third.io, "join NOPE"), "no-such-table");
    ck_assert_str_eq(refusal_of(third.io, "rejoin "), "bad-token");
    const char *seen = field(stream_ask(third.io, textf("watch %s", x.table), "state"), "board");
    assert_contains(seen, "\"X\"");
    for (const char *const *command = ARGV("1", "new", "undo", "resign"); *command; command++)
        ck_assert_str_eq(refusal_of(third.io, *command), "read-only");
    for (const char *const *command = ARGV("history", "replay a.jsonl"); *command; command++)
        ck_assert_str_eq(refusal_of(third.io, *command), "read-only");
    ck_assert_str_eq(refusal_of(third.io, "new 2048 board=@/etc/passwd"), "bad-option");
}

TEST(the_seed_is_hidden_until_the_end_and_then_holds) {
    process *server = SERVE(NULL);
    guest g = guest_arrive(server, "ada");
    guest_sit(&g, "new 2048");
    stream_say(g.io, textf("%sstate\nresign", circling(30)));
    const char *seen = stream_until(g.io, "\"over\"");
    ck_assert_uint_eq(count_of(seen, "\"seed\""), 1);
    assert_lacks(seen, "token");
    const char *seed = field(event_at(seen, -1), "seed");
    outcome checked = RUN(seen, "verify", "-");
    assert_clean(checked);
    assert_lacks(checked.out, "no seed");
    assert_refused(RUN(replaced(seen, seed, "12345"), "verify", "-"), 1, "the seed gives");
}

TEST(a_game_on_a_guests_own_seed_is_practice_and_the_next_is_not) {
    process *server = SERVE(NULL);
    guest g = guest_arrive(server, "ada");
    guest_sit(&g, "new 2048 seed=7");
    assert_field(stream_expect(g.io, "start"), "practice", "true");
    stream_say(g.io, textf("%snew\nresign", circling(20)));
    assert_field(next_named(g.io, "start"), "practice", "");
    const char *predictable = field(event_at(RUN("new\n", "--seed", "7").out, -1), "seed");
    ck_assert_str_ne(field(next_named(g.io, "over"), "seed"), predictable);
    assert_field(stream_ask(g.io, "scores", "scores"), "scores", "[]");
}

TEST(a_rematch_needs_both_swaps_sides_and_keeps_the_rest) {
    process *server = SERVE(NULL);
    guest x, o;
    guests_pair(server, &x, &o);
    guest fan = guest_arrive(server, "fan");
    stream_ask(fan.io, textf("watch %s", x.table), "state");
    guests_play(&x, &o, "1 4 2 5 3");
    stream_expect(x.io, "over");
    stream_ask(x.io, "new", "seats");
    assert_field(stream_ask(x.io, "state", "state"), "status", "won");
    stream_say(o.io, "new");
    assert_field(next_named(x.io, "seat"), "seat", "1");
    json_t *start = next_named(fan.io, "start");
    assert_field(start, "players", "[\"bob\",\"ada\"]");
    assert_field(start, "tally.wins", "[0,1]");
    next_named(o.io, "start");
    stream_ask(o.io, "5", "move");
}

TEST(resigning_or_leaving_gives_the_other_the_game) {
    process *server = SERVE(NULL);
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1 2");
    stream_say(x.io, "leave");
    json_t *over = stream_expect(o.io, "over");
    assert_field(over, "winner", "1");
    assert_field(over, "reason", "resigned");
    ck_assert_str_eq(field(next_named(x.io, "ok"), "left"), x.table);
    ck_assert_str_eq(refusal_of(x.io, textf("rejoin %s", x.token)), "bad-token");
    stream_say(o.io, "leave");
    next_named(o.io, "ok");
    assert_field(stream_ask(o.io, "stats", "stats"), "tables", "0");
}

TEST(a_dropped_seat_is_held_with_a_countdown_and_taken_back) {
    process *server = SERVE(NULL);
    guest x, o;
    guests_pair(server, &x, &o);
    stream_close(x.io);
    assert_contains(field(stream_expect(o.io, "seats"), "seats"),
                    "\"presence\":\"away\",\"seconds\":60");
    guest back = guest_arrive(server, "someone");
    assert_field(guest_sit(&back, textf("rejoin %s", x.token)), "seat", "0");
    assert_field(stream_expect(back.io, "state"), "players", "[\"ada\",\"bob\"]");
    assert_lacks(field(stream_expect(o.io, "seats"), "seats"), "away");
}

TEST(the_token_takes_the_seat_from_a_ghost) {
    process *server = SERVE(NULL);
    guest x, o;
    guests_pair(server, &x, &o);
    guest back = guest_arrive(server, "ada");
    guest_sit(&back, textf("rejoin %s", x.token));
    stream_expect(x.io, "closed");
    ck_assert_str_eq(refusal_of(x.io, "undo"), "no-game");
    stream_say(back.io, "5");
    assert_field(next_named(o.io, "move"), "seat", "0");
}

TEST(a_seat_not_taken_back_is_forfeited) {
    process *server = SERVE_WITH_CLOCK("--hold", "3600");
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1 2");
    stream_close(o.io);
    stream_expect(x.io, "seats");
    let_time_pass(server, 3600);
    json_t *over = next_named(x.io, "over");
    assert_field(over, "reason", "forfeit");
    assert_field(over, "winner", "0");
    process_kill(server, SIGTERM);
    assert_clean(RUN(hosted_logs(), "verify", "-"));
}

TEST(an_idle_table_closes) {
    process *server = SERVE_WITH_CLOCK("--idle-table", "100");
    guest g = guest_arrive(server, "ada");
    guest_sit(&g, "new 2048");
    stream_expect(g.io, "start");
    let_time_pass(server, 100);
    assert_field(next_named(g.io, "over"), "result", "abandoned");
    assert_contains(field(stream_expect(g.io, "closed"), "message"), "idle");
    assert_field(stream_ask(g.io, "list", "tables"), "total", "0");
}

static const int endings[] = {SIGTERM, SIGKILL};

TEST_EACH(unfinished_games_come_back_after_a_restart, endings) {
    process *server = SERVE(NULL);
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1 4 2");
    WAIT_UNTIL(count_of(hosted_logs(), "\"move\":") == 3);
    process_kill(server, endings[_i]);

    server = SERVE(NULL);
    guest *both[] = {&x, &o};
    for (size_t i = 0; i < 2; i++) {
        const char *token = both[i]->token;
        *both[i] = guest_arrive(server, "back");
        guest_sit(both[i], textf("rejoin %s", token));
        assert_field(stream_expect(both[i]->io, "state"), "seq", "4");
        stream_expect(both[i]->io, "seats");
    }
    stream_expect(x.io, "seats");
    guests_play(&o, &x, "5 3");
    stream_expect(x.io, "over");
    process_kill(server, SIGTERM);
    assert_contains(RUN(hosted_logs(), "verify", "-").out, "1 game, 5 moves");
    assert_field(stream_expect(stream_connect(process_address(SERVE(NULL)), 0), "tables"), "total",
                 "0");
}

TEST(a_hosted_game_is_not_resumed_by_local_play) {
    process *server = SERVE(NULL);
    guest g = guest_arrive(server, "ada");
    guest_sit(&g, "new 2048");
    process_kill(server, SIGTERM);
    assert_events(RUN("", "--name", "ada", "--resume").out, "start");
}

TEST(it_all_works_by_typing) {
    process *server = SERVE(NULL);
    stream *nc = stream_connect(process_address(server), 0);
    stream_say(nc, "TEXT\r\nname Zoë\r\nNew TicTacToe vs=perfect\r\nB2\r\nquit\r");
    const char *seen = stream_rest(nc);
    assert_contains(seen, "You are X at table");
    assert_contains(seen, "Zoë plays b2\n   a b c\n 1 . . .\n 2 . X .\n");
    assert_contains(seen, "perfect plays");
}

TEST(hosted_logs_stay_within_their_budget_and_open_ones_are_kept) {
    process *server = SERVE("--log-budget", "1", "--max-commands", "100000");
    guest keeper = guest_arrive(server, "first");
    guest_sit(&keeper, "new 2048");
    stream_say(keeper.io, circling(4));
    guest busy = guest_arrive(server, "busy");
    guest_sit(&busy, "new 2048 size=8");
    for (int game = 0; game < 40; game++) {
        stream_say(busy.io, textf("%snew\nping", circling(200)));
        next_named(busy.io, "pong");
    }
    WAIT_UNTIL(strlen(hosted_logs()) <= 1 << 20);
    ck_assert_uint_gt(strlen(hosted_logs()), 1 << 18);
    assert_contains(hosted_logs(), "[\"first\"]");
    WAIT_UNTIL(strstr(process_errors(server), " to stay within --log-budget"));
}

TEST(under_nohup_a_hang_up_does_not_stop_the_host) {
    process *server = process_start(
        ARGV("nohup", PARLOR_PROGRAM, "serve", "--frontend", "spectator", "--listen", "0"));
    guest g = guest_arrive(server, "ada");
    kill(server->pid, SIGHUP);
    stream_ask(g.io, "ping", "pong");
    assert_contains(process_kill(server, SIGTERM).err, "shutting down: Terminated");
}
