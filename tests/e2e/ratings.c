/* Ratings, pairing, profiles and leaderboards. */
#include "support/club.h"
#include "support/ledger.h"

#include <signal.h>

static const char *rating_of(stream *s, const char *name, const char *part) {
    return field(club_ask(s, textf("player %s", name), "player"),
                 textf("ratings.tictactoe.%s", part));
}

static double points_of(stream *s, const char *name) {
    return parse_decimal(rating_of(s, name, "rating"));
}

TEST(only_a_rated_game_moves_ratings) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob");
    club_meet(&ada, &bob, "");
    club_play(&ada, &bob, "1 4 2 5 3");
    next_named(ada.io, "over");
    ck_assert_str_eq(rating_of(ada.io, "Ada", "games"), "");
    const char *id = club_win(&ada, &bob);
    ck_assert_double_eq_tol(points_of(ada.io, "Ada"), 1662.31, 0.001);
    ck_assert_double_eq_tol(points_of(ada.io, "Bob"), 1337.69, 0.001);
    ck_assert_double_eq_tol(parse_decimal(rating_of(ada.io, "Bob", "deviation")), 290.32, 0.001);
    json_t *profile = club_ask(ada.io, "player bob", "player");
    assert_field(profile, "ratings.tictactoe.provisional", "true");
    assert_contains(field(profile, "ratings.tictactoe.history"), ",1338]]");
    assert_field(profile, "versus", "{\"draws\":0,\"losses\":2,\"name\":\"Ada\",\"wins\":0}");
    assert_contains(each(profile, "recent", "id"), id);
    ck_assert_str_eq(each(profile, "recent", "seat"), "1 1");
    club_sit(&ada, "new tictactoe vs=human rated=on");
    ck_assert_str_eq(refusal_of(club_arrive(server), textf("join %s", ada.table)), "not-allowed");
}

/* The club hears of each result in another way: at once, after a kill, and from a rebuilt ledger.
 */
TEST(each_rated_game_counts_once_through_kills_and_a_lost_ledger) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob");
    club_win(&ada, &bob);
    for (int games = 2; games < 6; games++) {
        club_meet(&ada, &bob, "rated=on");
        club_play(&ada, &bob, "1 4 2 5 3");
        next_named(ada.io, "over");
        process_kill(server, SIGKILL);
        if (games % 2)
            SHELL("rm -f " DATA_FOLDER "/scores.db*");
        server = SERVE(NULL);
        club_return(server, &ada);
        club_return(server, &bob);
        WAIT_UNTIL(str_equal(rating_of(ada.io, "Bob", "games"), textf("%d", games)));
    }
    ck_assert_str_eq(tally_of("Ada"), "5-0-0");
    ck_assert_str_eq(rating_of(ada.io, "Ada", "games"), "5");
    ck_assert_double_eq_tol(points_of(ada.io, "Ada") + points_of(ada.io, "Bob"), 3000, 0.011);
}

TEST(the_top_list_has_only_settled_ratings) {
    process *server = SERVE_WITH_CLOCK(NULL);
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob"),
            eve = club_register(server, "Eve");
    club_win(&eve, &bob);
    assert_field(club_ask(ada.io, "leaders tictactoe", "leaders"), "leaders", "[]");
    for (int i = 0; i < 10; i++) {
        club_win(&bob, &ada);
        club_win(&ada, &bob);
    }
    ck_assert_double_gt(points_of(ada.io, "Eve"), points_of(ada.io, "Ada"));
    ck_assert_str_eq(each(club_ask(ada.io, "leaders tictactoe", "leaders"), "leaders", "name"),
                     "Ada Bob");
    let_time_pass(server, 8 * 86400);
    assert_field(club_ask(ada.io, "leaders tictactoe week", "leaders"), "leaders", "[]");
    ck_assert_str_eq(each(club_ask(ada.io, "leaders tictactoe all", "leaders"), "leaders", "place"),
                     "1 2");
}

TEST(a_void_game_counts_for_nobody_even_after_the_ledger_is_rebuilt) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob");
    club_win(&ada, &bob);
    const char *second = club_win(&ada, &bob);
    const char *small = field(club_ask(ada.io, "new 2048", "start"), "id");
    club_slide(ada.io, 12);
    const char *large = field(club_ask(ada.io, "new", "start"), "id");
    club_slide(ada.io, 40);
    club_ask(ada.io, "resign", "over");
    ck_assert_str_eq(each(club_ask(ada.io, "leaders 2048 today", "leaders"), "leaders", "id"),
                     large);
    for (const char *const *id = ARGV(second, large, second); *id; id++)
        assert_contains(RUN("", "admin", "void", *id).out, "counts for nobody");
    for (int round = 0; round < 2; round++) {
        WAIT_UNTIL(str_equal(tally_of("Ada"), "1-0-0"));
        ck_assert_double_eq_tol(points_of(ada.io, "Ada"), 1662.31, 0.001);
        ck_assert_str_eq(rating_of(ada.io, "Bob", "games"), "1");
        for (const char *const *period = ARGV("today", "all"); *period; period++)
            WAIT_UNTIL(
                str_equal(each(club_ask(ada.io, textf("leaders 2048 %s", *period), "leaders"),
                               "leaders", "id"),
                          small));
        process_kill(server, SIGTERM);
        SHELL("rm -f " DATA_FOLDER "/scores.db*");
        club_return(server = SERVE(NULL), &ada);
    }
    assert_refused(RUN("", "admin", "void", "nosuchgame1234"), 1, "no hosted game");
}

TEST(leaderboards_go_by_day_and_week_and_lead_to_games) {
    process *server = SERVE_WITH_CLOCK(NULL);
    account ada = club_register(server, "Ada");
    guest gus = guest_arrive(server, "gus");
    const char *id = field(club_ask(ada.io, "new 2048", "start"), "id");
    const char *score = field(club_slide(ada.io, 40), "score");
    ck_assert_str_eq(field(club_ask(gus.io, textf("replay %s", id), "state"), "seed"), "");
    for (const char *const *command = ARGV("hint", "review", textf("chase %s", id)); *command;
         command++)
        ck_assert_str_ne(club_refusal(gus.io, *command), "");
    club_ask(ada.io, "resign", "over");
    club_ask(gus.io, textf("replay %s", id), "state");
    assert_field(club_ask(gus.io, "seek end", "state"), "score", score);
    club_ask(gus.io, "review", "review");
    let_time_pass(server, 8 * 86400);
    club_ask(gus.io, "new 2048", "start");
    club_slide(gus.io, 12);
    for (const char *const *period = ARGV("today", "week"); *period; period++)
        ck_assert_str_eq(
            each(club_ask(gus.io, textf("leaders 2048 %s", *period), "leaders"), "leaders", "name"),
            "gus");
    json_t *all = club_ask(gus.io, "leaders 2048", "leaders");
    ck_assert_str_eq(each(all, "leaders", "guest"), "false true");
    assert_contains(each(all, "leaders", "id"), id);
    assert_field(club_ask(gus.io, "leaders 2048 size=5", "leaders"), "leaders", "[]");
    ck_assert_str_eq(club_refusal(gus.io, "leaders 2048 month"), "bad-option");
    ck_assert_str_eq(club_refusal(gus.io, "replay nosuchgame1234"), "no-game");
}

TEST(a_local_game_has_no_address_on_a_host) {
    const char *id = field(event_at(RUN("left\nup\nnew\n", "--seed", "1").out, 0), "id");
    ck_assert_str_eq(refusal_of(club_arrive(SERVE(NULL)), textf("replay %s", id)), "no-game");
}

TEST(pairing_takes_the_nearest_rating_that_wants_the_same) {
    process *server = SERVE_WITH_CLOCK(NULL);
    account strong[] = {club_register(server, "s1"), club_register(server, "s2")};
    account weak[] = {club_register(server, "w1"), club_register(server, "w2")};
    club_win(&strong[0], &weak[0]);
    club_win(&strong[1], &weak[1]);
    const char *wish = "pair tictactoe clock=3+2 rated=on";
    club_ask(weak[1].io, "pair tictactoe clock=5+0 rated=on", "ok");
    stream_say(strong[0].io, wish);
    stream_say(weak[0].io, wish);
    stream_say(strong[1].io, wish);
    json_t *start = next_named(strong[0].io, "start");
    assert_contains(field(start, "players"), "s2");
    assert_field(start, "terms", "{\"clock\":\"3+2\",\"rated\":true}");
    ck_assert_str_eq(club_refusal(strong[0].io, wish), "not-allowed");
    club_ask(club_register(server, "new").io, wish, "ok");
    let_time_pass(server, 6);
    assert_contains(field(next_named(weak[0].io, "start"), "players"), "new");
}

TEST(nobody_is_paired_with_themselves_or_after_withdrawing_and_the_computer_is_offered) {
    process *server = SERVE_WITH_CLOCK(NULL);
    account ada = club_register(server, "Ada"), phone = ada;
    club_return(server, &phone);
    stream *gus = club_arrive(server), *gone = club_arrive(server);
    stream_say(gus, "pair tictactoe\nleave");
    stream_until(gus, "withdrawn");
    stream_say(gone, "pair tictactoe\nquit");
    stream_rest(gone);
    stream_ask(ada.io, "pair tictactoe", "ok");
    stream_ask(phone.io, "pair tictactoe", "ok");
    let_time_pass(server, 15);
    const char *command = field(stream_expect(ada.io, "offer"), "command");
    stream_expect(phone.io, "offer");
    assert_field(club_ask(ada.io, command, "start"), "players", "[\"Ada\",\"medium\"]");
    stream_ask(gus, "pair tictactoe", "ok");
    assert_field(stream_expect(phone.io, "seat"), "table",
                 field(stream_expect(gus, "seat"), "table"));
    for (const char *const *bad =
             ARGV("pair", "pair 2048", "pair tictactoe vs=hard", "pair tictactoe side=o");
         *bad; bad++)
        ck_assert_str_eq(refusal_of(club_arrive(server), *bad), "bad-option");
    ck_assert_str_eq(refusal_of(club_arrive(server), "pair tictactoe rated=on"), "not-allowed");
}

TEST_ON_FILES(games_count_after_the_date_is_set_back_and_the_ledger_is_lost) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob");
    club_win(&ada, &bob);
    process_kill(server, SIGTERM);
    sqlite3_close(
        data_file_run("club.db", "UPDATE facts SET value = value * 2 WHERE name = 'mark'"));
    SHELL("rm -f " DATA_FOLDER "/scores.db*");
    club_return(server = SERVE(NULL), &ada);
    club_return(server, &bob);
    club_win(&ada, &bob);
    WAIT_UNTIL(str_equal(rating_of(ada.io, "Ada", "games"), "2"));
}
