/* A game with an extra, regions and its own opponents, through everything that the others have. */
#include "support/games.h"
#include "support/hosting.h"
#include "support/web.h"

#include <stdlib.h>

#define TWO_PEOPLE "ultimate", "--vs", "human", "--name", "ada"
#define X_WINS_WITH_I1 "xxxxxxxx19oo1oo22oo1oo22:top-right"

TEST(a_move_sends_the_other_side_and_a_refusal_says_where) {
    outcome run = RUN("f4\na1\nstate\nundo\n", TWO_PEOPLE);
    assert_events(run.out, "start move error state undo");
    ck_assert_str_eq(column(run.out, "extra"), "top-right top-right");
    assert_field(event_at(run.out, 2), "code", "illegal-move");
    assert_contains(field(event_at(run.out, 2), "message"), "play in the top right board: g1, h1");
    assert_field(event_at(run.out, 3), "last", "f4");
    assert_holds(only_log());
}

TEST(a_cell_that_does_not_exist_and_an_early_review_are_explained) {
    const char *said = RUN("j1\nreview\n", TWO_PEOPLE).out;
    assert_contains(said, "the cells are a1 to i9");
    assert_contains(said, "once it has ended");
}

TEST(a_position_brings_its_extra_into_start_and_the_log) {
    outcome run = RUN("a9\ni1\n", TWO_PEOPLE, "--board", X_WINS_WITH_I1);
    assert_events(run.out, "start error move over");
    assert_field(event_at(run.out, 0), "extra", "top-right");
    assert_field(event_at(run.out, -1), "winner", "0");
    assert_holds(only_log());
    ck_assert_str_eq(column(RUN("", "replay", only_log(), "--speed", "max").out, "extra"),
                     "top-right");
}

TEST(a_resumed_game_remembers_where_to_play_and_the_last_move) {
    assert_clean(RUN("e5\nd4\n", TWO_PEOPLE));
    outcome run = RUN("e5\nb2\nundo\n", TWO_PEOPLE, "--resume");
    assert_events(run.out, "state error move undo");
    ck_assert_str_eq(column(run.out, "extra"), "top-left centre top-left");
    ck_assert_str_eq(column(run.out, "last"), "d4 d4");
}

static const char *const forgeries[] = {"\"extra\":\"top\"", "\"extra\":\"nowhere\"",
                                        "\"extra\":7"};

TEST_EACH(a_log_with_a_false_extra_does_not_hold, forgeries) {
    const char *log = RUN("e5\n", TWO_PEOPLE).out;
    file_write("forged", replaced(log, "\"extra\":\"centre\"", forgeries[_i]));
    assert_refused(RUN("", "verify", "forged"), 1, "extra");
}

TEST(a_late_watcher_follows_from_the_state_alone) {
    process *player = START(TWO_PEOPLE, "--listen", "0");
    stream_ask(player->io, "e5", "start");
    stream_expect(player->io, "move");
    process *watcher = START("watch", process_address(player), "--frontend", "plain");
    assert_contains(stream_until(watcher->io, "Play in the centre board"), "last move was on e5");
    stream_say(player->io, "d4");
    stream_until(watcher->io, "Play in the top left board");
}

TEST(a_hosted_game_outlasts_a_restart) {
    process *server = SERVE(NULL);
    guest x = guest_arrive(server, "ada"), o = guest_arrive(server, "bob");
    guest_sit(&x, "new ultimate vs=human");
    guest_sit(&o, textf("join %s", x.table));
    next_named(x.io, "start");
    next_named(o.io, "start");
    guests_play(&x, &o, "e5 f6");
    process_kill(server, SIGTERM);
    guest back = guest_arrive(SERVE(NULL), "ada");
    stream_say(back.io, textf("rejoin %s", x.token));
    json_t *state = next_named(back.io, "state");
    assert_field(state, "extra", "bottom-right");
    assert_field(state, "last", "f6");
    stream_say(back.io, "a1");
    assert_field(next_named(back.io, "error"), "code", "illegal-move");
}

TEST(a_browser_that_comes_later_is_not_told_old_news) {
    process *player = START(TWO_PEOPLE, "--http", "0", "--board", X_WINS_WITH_I1);
    const char *said = field(tab_ask(tab_connect(web_site(player), "/ws"), "g3", "move"), "say");
    assert_contains(said, "plays g3");
    assert_lacks(said, "has won");
}

TEST(its_own_opponents_go_before_the_players_of_the_same_names) {
    const char *games = RUN("games\n", "ultimate").out;
    assert_contains(games, "forgets where it sends you");
    assert_field(event_at(games, 0), "options.vs", "medium");
    assert_refused(RUN("", "ultimate", "--vs", "perfect"), 2, "perfect");
    json_t *report = parse_json(RUN("", "arena", "ultimate", "--player", "medium", "--player",
                                    "easy", "--games", "10", "--seed", "1", "--json")
                                    .out);
    ck_assert_int_ge(json_number_at(report, "wins"), 8);
}

TEST(the_coach_finds_a_missed_win) {
    RUN("hint\ng3\nresign\n", TWO_PEOPLE, "--board", X_WINS_WITH_I1, "--log", "log");
    const char *hint = RUN("hint\n", TWO_PEOPLE, "--board", X_WINS_WITH_I1).out;
    assert_field(event_at(hint, -1), "move", "i1");
    assert_contains(RUN("", "review", "log", "--json").out, "\"best\":\"i1\"");
}

TEST(plain_says_where_to_play_and_who_took_a_board) {
    const char *said = RUN("b1\nd1\nc1\ng1\na1\nboard\n", TWO_PEOPLE, "--frontend", "plain").out;
    assert_contains(said, "Play in the top board: d1, e1, f1, d2, e2, f2, d3, e3 or f3.");
    assert_contains(said,
                    "X has won the top left board. O's turn. Play anywhere but in the top left");
    assert_contains(said, "The last move was on a1.");
}

TEST(a_review_whose_coach_is_unsure_says_so_and_marks_nothing) {
    setenv("PARLOR_PLUGIN_PATH", PARLOR_TEST_PLUGINS, 1);
    outcome run = RUN("hint\nh8\na1\nc3\no15\nresign\n", "five", "--vs", "human", "--log", "log");
    assert_field(event_at(run.out, 1), "unsure", "true");
    assert_contains(RUN("", "review", "log").out, "too unsure");
    json_t *games = json_object_get(parse_json(RUN("", "review", "log", "--json").out), "games");
    json_t *review = json_array_get(games, 0);
    assert_field(review, "unsure", "true");
    assert_field(review, "accuracy", "null");
    assert_field(review, "mistakes", "[]");
    assert_field(review, "turning_point", "");
}

TEST(the_core_and_the_frontends_have_no_word_of_it) {
    outcome run = SHELL("cd " PARLOR_SOURCE " && grep -rilw ultimate core frontends plugins/games");
    assert_contains(run.out, "plugins/games/ultimate/game.c");
    assert_lacks(run.out, "core/");
    assert_lacks(run.out, "frontends/");
}
