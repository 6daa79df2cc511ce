/* What time does to a host's tables, on a clock that the tests move; and what a restart does. */
#include "support/games.h"
#include "support/hardship.h"
#include "support/hosting.h"
#include "support/ledger.h"

#include <stdlib.h>

static const char *play_alone(guest *g) {
    guest_sit(g, "new 2048");
    stream_say(g->io, textf("%sstate", circling(12)));
    return stream_until(g->io, "\"state\"");
}

static const char *table_count(const process *server) {
    guest g = guest_arrive(server, "counter");
    const char *count = field(stream_ask(g.io, "stats", "stats"), "tables");
    stream_close(g.io);
    return count;
}

static void assert_back_at(guest *g, const char *command, const json_t *before) {
    guest_sit(g, command);
    json_t *state = stream_expect(g->io, "state");
    for (const char *const *key = ARGV("id", "board", "seq", "players", "practice"); *key; key++)
        assert_field(state, *key, field(before, *key));
    assert_field(state, "seed", "");
    stream_expect(g->io, "seats");
}

TEST(an_idle_game_for_one_sleeps_and_wakes_at_a_word) {
    process *server = SERVE_WITH_CLOCK(NULL);
    guest g = guest_arrive(server, "ada");
    json_t *before = event_at(play_alone(&g), -1);
    ck_assert_str_eq(refusal_of(g.io, "continue"), "no-game");
    let_time_pass(server, 899);
    stream_ask(g.io, "ping", "pong");
    let_time_pass(server, 1);
    assert_field(stream_expect(g.io, "closed"), "asleep", "true");
    ck_assert_str_eq(table_count(server), "0");
    WAIT_UNTIL(!strstr(SHELL(textf("ls -l /proc/%d/fd", server->pid)).out, ".jsonl"));

    assert_back_at(&g, "continue", before);
    stream_ask(g.io, "undo", "undo");
    stream_ask(g.io, "resign", "over");
    assert_contains(RUN(hosted_logs(), "verify", "-").out, "ok, 1 game");
    ck_assert_str_eq(history_column("result"), "abandoned");
}

static const int endings[] = {SIGTERM, SIGKILL};

TEST_EACH(a_game_whose_player_is_away_sleeps_through_a_restart, endings) {
    process *server = SERVE_WITH_CLOCK(NULL);
    guest g = guest_arrive(server, "ada"), fan = guest_arrive(server, "fan");
    json_t *before = event_at(play_alone(&g), -1);
    stream_ask(fan.io, textf("watch %s", g.table), "state");
    stream_close(g.io);
    stream_expect(fan.io, "seats");
    let_time_pass(server, 60);
    assert_field(next_named(fan.io, "closed"), "asleep", "true");
    ck_assert_str_eq(refusal_of(fan.io, "continue"), "no-game");
    stream_ask(fan.io, "scores", "scores"); /* by now the ledger knows */
    process_kill(server, endings[_i]);

    server = SERVE(NULL);
    guest back = guest_arrive(server, "someone");
    ck_assert_str_eq(refusal_of(back.io, textf("watch %s", g.table)), "no-such-table");
    assert_back_at(&back, textf("rejoin %s", g.token), before);
    ck_assert_str_eq(back.table, g.table);
}

TEST(a_game_whose_code_has_been_taken_wakes_under_another_and_its_log_holds) {
    process *server = SERVE_WITH_CLOCK(NULL);
    guest first = guest_arrive(server, "ada"), second = guest_arrive(server, "bob");
    play_alone(&first);
    play_alone(&second);
    let_time_pass(server, 900);
    stream_expect(second.io, "closed");
    process_kill(server, SIGTERM);
    assert_clean(
        SHELL(textf("sed -i s/%s/%s/ " DATA_FOLDER "/hosted/*", second.table, first.table)));

    server = SERVE(NULL);
    guest *both[] = {&first, &second};
    for (size_t i = 0; i < 2; i++) {
        const char *token = both[i]->token;
        *both[i] = guest_arrive(server, "back");
        guest_sit(both[i], textf("rejoin %s", token));
        stream_say(both[i]->io, textf("%sresign", circling(4)));
        assert_clean(RUN(stream_until(both[i]->io, "\"over\""), "verify", "-"));
    }
    ck_assert_str_ne(first.table, second.table);
    assert_clean(SHELL("exec \"$0\" verify " DATA_FOLDER "/hosted/*"));
}

TEST(two_hosts_on_one_folder_never_have_the_same_game) {
    process *first = SERVE(NULL);
    guest g = guest_arrive(first, "ada");
    json_t *before = event_at(play_alone(&g), -1);
    stream_ask(g.io, "scores", "scores");
    WAIT_UNTIL(*hosted_logs());
    guest twin = guest_arrive(SERVE(NULL), "ada");
    ck_assert_str_eq(refusal_of(twin.io, textf("rejoin %s", g.token)), "unavailable");
    process_kill(first, SIGTERM);
    assert_back_at(&twin, textf("rejoin %s", g.token), before);
}

TEST(games_without_a_move_leave_nothing_behind) {
    process *server = SERVE_WITH_CLOCK(NULL);
    guest g = guest_arrive(server, "ada");
    stream_say(g.io, textf("new 2048\n%shint\nleave\nnew tictactoe\nping", repeated("new\n", 100)));
    next_named(g.io, "pong");
    let_time_pass(server, 900);
    assert_field(next_named(g.io, "over"), "result", "abandoned");
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
    ck_assert_str_eq(SHELL("ls -A " DATA_FOLDER "/hosted").out, "");
    ck_assert_str_eq(RUN("", "history", "--json").out, "[]\n");
    ck_assert_str_eq(tally_of("ada"), "0-0-0");
}

TEST(a_change_of_date_does_not_change_a_hold) {
    process *server = SERVE_WITH_CLOCK(NULL);
    guest x, o;
    guests_pair(server, &x, &o);
    stream_close(x.io);
    stream_expect(o.io, "seats");
    stream_ask(o.io, "redate -172800", "wound");
    let_time_pass(server, 20);
    const json_t *away = json_array_get(json_object_get(stream_expect(o.io, "seats"), "seats"), 0);
    ck_assert_int_le(json_number_at(away, "seconds"), 40);
    ck_assert_int_gt(json_number_at(away, "seconds"), 20);
}

TEST(more_games_than_descriptors_all_come_back_with_their_holds_whole) {
    enum { GAMES = 120 };
    process *server = SERVE("--max-tables-per-connection", "1000");
    guest x = guest_arrive(server, "ada");
    const char *tokens[GAMES];
    for (size_t i = 0; i < GAMES; i++) {
        stream_say(x.io, "new tictactoe vs=easy\n5\nping");
        tokens[i] = field(next_named(x.io, "seat"), "token");
        next_named(x.io, "pong");
    }
    assert_lacks(process_kill(server, SIGTERM).err, "parlor:");

    /* A game that is asked for before it has been restored counts towards the guest's tables. */
    server = process_start(ARGV("sh", "-c",
                                "ulimit -n 96; exec \"$0\" serve --frontend spectator --listen 0"
                                " --max-tables-per-connection 1000",
                                PARLOR_PROGRAM));
    guest back = guest_arrive(server, "ada");
    for (size_t i = 0; i < GAMES; i++) {
        stream_say(back.io, textf("rejoin %s\nresign\nping", tokens[i]));
        assert_contains(stream_until(back.io, "pong"), "\"reason\":\"resigned\"");
    }
    outcome end = process_kill(server, SIGTERM);
    assert_lacks(end.err, "parlor:");
    ck_assert(strstr(end.err, "listening") < strstr(end.err, "restored"));
    ck_assert_str_eq(tally_of("ada"), "0-0-120");
}

TEST(a_budget_deletes_no_sleeping_game_and_loses_no_result) {
    process *server = SERVE_WITH_CLOCK("--log-budget", "1", "--max-commands", "100000");
    guest sleeper = guest_arrive(server, "first");
    json_t *before = event_at(play_alone(&sleeper), -1);
    let_time_pass(server, 900);
    stream_expect(sleeper.io, "closed");
    guest busy = guest_arrive(server, "busy");
    guest_sit(&busy, "new 2048 size=8");
    stream_say(busy.io, textf("%sping", repeated(textf("%snew\n", circling(200)), 30)));
    int64_t best = highest_score(stream_until(busy.io, "pong"));
    WAIT_UNTIL(strlen(hosted_logs()) <= 1 << 20);
    assert_back_at(&sleeper, "continue", before);
    ck_assert_uint_eq(json_array_size(history_rows()), 31);
    assert_contains(history_column("log"), "null");
    ck_assert_int_eq(stored_best(), best);
}
