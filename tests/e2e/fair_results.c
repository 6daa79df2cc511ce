/* When a hosted game for two counts, and for whom. */
#include "support/hosting.h"
#include "support/ledger.h"

/* How X makes the game end, and what `over` then gives as its reason and cause. */
static const struct {
    const char *command;
    int seconds;
    const char *reason, *cause;
} ways_out[] = {
    {"resign", 0, "resigned", ""},
    {"leave", 0, "resigned", ""},
    {"quit", 60, "forfeit", "time"},
    {"ping", 900, "forfeit", "time"},
};

static json_t *end_game(const process *server, const guest *x, const guest *o, size_t way) {
    stream_say(x->io, ways_out[way].command);
    if (str_equal(ways_out[way].command, "quit"))
        stream_expect(o->io, "seats");
    let_time_pass(server, ways_out[way].seconds);
    return next_named(o->io, "over");
}

TEST_EACH(before_both_have_moved_it_counts_for_nobody, ways_out) {
    process *server = SERVE_WITH_CLOCK(NULL);
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "5");
    assert_field(end_game(server, &x, &o, (size_t)_i), "result", "abandoned");
    ck_assert_str_eq(textf("%s %s", tally_of("ada"), tally_of("bob")), "0-0-0 0-0-0");
}

TEST_EACH(afterwards_the_other_side_wins, ways_out) {
    process *server = SERVE_WITH_CLOCK(NULL);
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "5 1");
    json_t *over = end_game(server, &x, &o, (size_t)_i);
    assert_field(over, "winner", "1");
    assert_field(over, "reason", ways_out[_i].reason);
    assert_field(over, "cause", ways_out[_i].cause);
    ck_assert_str_eq(textf("%s %s", tally_of("ada"), tally_of("bob")), "0-0-1 1-0-0");
    ck_assert(
        json_equal(event_at(RUN(hosted_logs(), "replay", "-", "--speed", "max").out, -1), over));
}

TEST(when_nobody_comes_back_the_one_to_move_loses) {
    process *server = SERVE(NULL);
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "5 1 9");
    process_kill(server, SIGTERM);
    server = SERVE_WITH_CLOCK(NULL);
    guest fan = guest_arrive(server, "fan");
    stream_ask(fan.io, textf("watch %s", x.table), "state");
    let_time_pass(server, 60);
    assert_field(next_named(fan.io, "over"), "winner", "0");
}

TEST(a_new_game_in_place_of_one_against_the_computer_is_a_loss) {
    guest g = guest_arrive(SERVE(NULL), "ada");
    stream_say(g.io, "new tictactoe vs=perfect\nnew\n5\nnew\nping");
    const char *seen = stream_until(g.io, "pong");
    assert_events(seen, "seat start over start move move over start pong");
    ck_assert_str_eq(column(seen, "result"), "abandoned won");
    ck_assert_str_eq(tally_of("ada"), "0-0-1");
}

TEST(a_rematch_that_is_asked_for_in_mid_game_lapses_at_the_next_move) {
    process *server = SERVE(NULL);
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1 4");
    assert_contains(field(stream_ask(x.io, "new", "seats"), "seats"), "rematch");
    stream_ask(x.io, "2", "move");
    assert_lacks(field(stream_expect(x.io, "seats"), "seats"), "rematch");
    stream_say(o.io, "new\nstate");
    assert_lacks(stream_until(o.io, "\"state\""), "\"over\"");
}

TEST(coming_back_gives_a_staller_time_anew_only_once) {
    process *server = SERVE_WITH_CLOCK("--idle-table", "100");
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1 4");
    for (int round = 0; round < 2; round++) {
        let_time_pass(server, 90);
        guest_sit(&x, textf("rejoin %s", x.token));
        next_named(x.io, "seats");
    }
    let_time_pass(server, 10);
    assert_field(next_named(o.io, "over"), "winner", "1");
    assert_contains(field(next_named(o.io, "closed"), "message"), "idle");
}

TEST_ON_FILES(the_scoreboard_leaves_practice_out_and_keeps_an_undone_loss) {
    outcome run = RUN("4\n1\n5\n2\n9\n3\nundo\nundo\n6\nnew\n", "tictactoe", "--vs", "human",
                      "--name", "ada");
    assert_field(event_at(run.out, -1), "tally", "{\"draws\":0,\"wins\":[0,1]}");
    ck_assert_str_eq(tally_of("ada"), "0-0-1");
}

/* Its own game, as the one on the board or from another run. */
static const bool is_on_the_board[] = {true, false};

TEST_EACH(a_hint_in_the_replay_of_an_unfinished_game_makes_it_practice, is_on_the_board) {
    const char *id = field(event_at(RUN("left\ndown\nright\n", "--seed", "1").out, 0), "id");
    outcome run = RUN(textf("replay %s\nseek end\nhint\n", id),
                      is_on_the_board[_i] ? "--resume" : "tictactoe");
    assert_contains(run.out, "\"event\":\"hint\"");
    assert_contains(run.err, "makes it practice");
    SHELL("rm " SCORE_FILE "*");
    assert_field(event_at(RUN("", "continue", id).out, 0), "practice", "true");
}

TEST_ON_FILES(no_hint_is_given_for_a_game_that_another_parlor_is_playing) {
    process *playing = START("--seed", "1");
    const char *id = field(stream_expect(playing->io, "start"), "id");
    stream_ask(playing->io, "left", "move");
    WAIT_UNTIL(strstr(history_column("id"), id));
    outcome run = RUN(textf("replay %s\nseek end\nhint\n", id), "tictactoe");
    assert_contains(run.out, "another Parlor is playing this game");
}
