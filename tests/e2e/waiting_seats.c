/* `parlor join` on another day: the same seat, and the games in one's own history. */
#include "support/games.h"
#include "support/hosting.h"
#include "support/ledger.h"

#define SEATS DATA_FOLDER "/seats"

/* A host with a data folder of its own, as on another machine. */
static process *far_host(void) {
    return process_start(ARGV("env", textf("XDG_DATA_HOME=%s/far", getenv("HOME")), PARLOR_PROGRAM,
                              "serve", "--frontend",
                              "spectator," PARLOR_TEST_PLUGINS "/clockwork.so", "--listen", "0"));
}

static json_t *first_named(const char *events, const char *name) {
    for (int i = 0;; i++)
        if (str_equal(field(event_at(events, i), "event"), name))
            return event_at(events, i);
}

TEST(the_same_command_takes_the_name_and_the_game_back) {
    process *server = far_host();
    const char *where = process_address(server);
    outcome first = RUN(textf("%sstate\n", circling(6)), "join", where, "2048", "--name", "Fay");
    json_t *left_at = event_at(first.out, -1);
    ck_assert_str_eq(SHELL("stat -c %a " SEATS " " SEATS "/*").out, "700\n600\n");
    process_announced(server, "dropped out");
    let_time_pass(server, 86400);
    process_announced(server, "its game sleeps");

    outcome second = RUN(textf("%sresign\n", circling(6)), "join", where, "2048");
    assert_clean(second);
    json_t *state = first_named(second.out, "state");
    assert_field(state, "players", "[\"Fay\"]");
    ck_assert_str_eq(board_of(state), board_of(left_at));
    ck_assert_str_eq(SHELL("ls " SEATS).out, "");

    const char *id = field(state, "id");
    ck_assert_str_eq(history_column("id"), id);
    ck_assert_str_eq(history_column("joined"), "0");
    ck_assert_str_eq(SHELL("ls " DATA_FOLDER "/logs | wc -l").out, "1\n");
    outcome replay = RUN("", "replay", id, "--speed", "max");
    ck_assert_str_eq(column(replay.out, "move"),
                     column(textf("%s%s", first.out, second.out), "move"));
    assert_clean(RUN("", "review", id));
    ck_assert_str_eq(RUN("", "scores", "--json").out, "[]\n");
    assert_field(event_at(RUN("", "--resume").out, 0), "event", "start");
}

static const char *const other_games[][2] = {
    {"--new", NULL}, {"--size", "5"}, {"--seed", "1"}, {"--name", "bob"}};

TEST_EACH(asking_for_another_game_leaves_the_seat_waiting, other_games) {
    const char *where = process_address(far_host());
    outcome first = RUN(circling(4), "join", where, "2048", "--name", "Fay");
    outcome other = RUN("resign\n", "join", where, "2048", other_games[_i][0], other_games[_i][1]);
    assert_events(other.out, "seat start over");
    outcome again = RUN("", "join", where, "2048", "--name", "Fay");
    assert_field(first_named(again.out, "state"), "id", field(event_at(first.out, 1), "id"));
}

TEST(a_seat_in_use_is_not_taken_by_a_second_run) {
    const char *where = process_address(far_host());
    process *first = START("join", where, "2048");
    next_named(first->io, "start");
    assert_events(RUN("", "join", where, "2048").out, "seat start");
    assert_field(make_moves(first, 1), "seq", "2");
}

/* Seats the user as O opposite ada, and has the user go after a move each. */
static guest play_and_go(const process *server) {
    guest x = guest_arrive(server, "ada");
    guest_sit(&x, "new tictactoe vs=human");
    process *o = START("join", process_address(server), x.table, "--name", "bob");
    next_named(x.io, "start");
    next_named(o->io, "start");
    guests_play(&x, &(guest){.io = o->io}, "1 4");
    assert_clean(process_finish(o));
    assert_contains(field(next_named(x.io, "seats"), "seats"), "away");
    return x;
}

TEST(a_code_takes_the_seat_back_and_history_has_the_result_from_that_side) {
    process *server = far_host();
    guest x = play_and_go(server);
    stream_ask(x.io, "2", "move");
    process *o = START("join", process_address(server), x.table);
    assert_field(next_named(o->io, "state"), "ply", "3");
    stream_say(o->io, "resign");
    next_named(o->io, "over");
    assert_clean(process_finish(o));
    for (int rebuilt = 0; rebuilt < 2; rebuilt++) {
        const char *history = RUN("", "history").out;
        assert_contains(history, "lost");
        assert_contains(history, "bob against ada");
        ck_assert_str_eq(tally_of("bob"), "0-0-0");
        SHELL("rm " SCORE_FILE "*");
    }
}

TEST(what_happened_meanwhile_is_said) {
    process *server = far_host();
    guest x = play_and_go(server);
    let_time_pass(server, 60);
    next_named(x.io, "over");
    next_named(x.io, "seats");
    outcome late = RUN("", "join", process_address(server), "tictactoe");
    assert_contains(late.err, "is over: ada won, because you stayed away");
    assert_events(late.out, "seat seats");
}

TEST(a_token_of_a_finished_game_is_answered_with_its_end) {
    process *server = SERVE(NULL);
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1 4");
    stream_say(o.io, "leave");
    next_named(o.io, "ok");
    json_t *refusal = stream_ask(o.io, textf("rejoin %s", o.token), "error");
    assert_field(refusal, "code", "bad-token");
    json_t *ended = json_object_get(refusal, "ended");
    ck_assert_str_eq(
        textf("%s %s %s", field(ended, "seat"), field(ended, "winner"), field(ended, "reason")),
        "1 0 resigned");
}

TEST(a_game_that_is_not_installed_is_refused_before_a_seat_is_taken) {
    process *server = far_host();
    guest x = guest_arrive(server, "ada");
    guest_sit(&x, "new tictactoe vs=human");
    stream_expect(x.io, "seats");
    SHELL("mkdir -p " DATA_FOLDER "/plugins; echo broken >" DATA_FOLDER "/plugins/tictactoe.so");
    outcome run = RUN("", "join", process_address(server), x.table);
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "that table plays tictactoe, and no plugin for that game");
    stream_ask(x.io, "ping", "pong");
}

TEST(the_best_score_is_told_to_whoever_asks) {
    guest g = guest_arrive(SERVE(NULL), "ada");
    guest_sit(&g, "new 2048");
    stream_say(g.io, textf("%sstate", circling(20)));
    const char *score = field(next_named(g.io, "state"), "score");
    stream_say(g.io, "new 2048\nbest");
    assert_field(next_named(g.io, "best"), "best", score);
}

TEST(a_guest_who_shares_the_hosts_data_folder_does_not_cost_it_the_game) {
    process *server = SERVE_WITH_CLOCK(NULL);
    const char *where = process_address(server);
    const char *id = field(event_at(RUN(circling(6), "join", where, "2048").out, 1), "id");
    process_announced(server, "dropped out");
    let_time_pass(server, 86400);
    process_announced(server, "its game sleeps");
    for (int rebuilt = 0; rebuilt < 2; rebuilt++) {
        ck_assert_str_eq(history_column("hosted"), "true");
        SHELL("rm " SCORE_FILE "*");
    }
    process_kill(server, SIGTERM);
    START("serve", "--frontend", "spectator", "--listen", where);
    WAIT_UNTIL(RUN("", "join", where, "2048").status == 0);
    assert_field(first_named(RUN("", "join", where, "2048").out, "state"), "id", id);
}

TEST(an_unfinished_game_gives_no_hint_away_from_its_host) {
    const char *where = process_address(far_host());
    const char *id = field(event_at(RUN(circling(4), "join", where, "2048").out, 1), "id");
    outcome run = RUN(textf("replay %s\nseek end\nhint\n", id), "tictactoe");
    assert_contains(run.out, "only the host gives hints");
    assert_contains(RUN("", "continue", id).err, "`parlor join` continues it");
}

TEST(a_review_at_the_table_has_the_moves_of_earlier_days) {
    const char *where = process_address(far_host());
    outcome first = RUN(circling(8), "join", where, "2048");
    outcome second = RUN(textf("%sresign\nreview\nstate\n", circling(4)), "join", where, "2048");
    size_t moves = count_of(textf("%s%s", first.out, second.out), "\"event\":\"move\"");
    json_t *review = first_named(second.out, "review");
    ck_assert_uint_eq(json_array_size(json_object_get(review, "moves")), moves);
    assert_field(event_at(second.out, -1), "result", "abandoned");
}
