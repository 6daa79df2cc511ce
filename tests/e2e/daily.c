/* The daily game, on a host and at home. */
#include "kit/base/days.h"
#include "support/club.h"
#include "support/games.h"

#include <signal.h>

enum { DAY = 86400 };

#define DAILY "new 2048 daily=on"

/* Moves a host's date to the next noon, so that no test runs into midnight. */
static process *serve_at_noon(void) {
    static int64_t noon;
    if (!noon)
        noon = day_ends(day_of(unix_milliseconds())) + DAY_MS / 2;
    process *server = SERVE_WITH_CLOCK(NULL);
    stream_ask(club_arrive(server),
               textf("redate %lld", (long long)(noon - unix_milliseconds()) / 1000), "wound");
    return server;
}

TEST(everyone_has_one_ranked_try_at_the_same_secret_tiles) {
    process *server = serve_at_noon();
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob"), phone = ada;
    json_t *start = club_ask(ada.io, DAILY, "start");
    const char *id = field(start, "id");
    assert_field(start, "practice", "");
    club_return(server, &phone);
    assert_field(club_ask(phone.io, DAILY, "error"), "code", "not-allowed");
    for (const char *const *command = ARGV(DAILY, "new", "hint", "undo"); *command; command++)
        ck_assert_str_eq(club_refusal(ada.io, *command), "not-allowed");
    const char *score = field(club_slide(ada.io, 15), "score");
    assert_field(club_ask(ada.io, "resign", "over"), "seed", "");
    assert_contains(field(next_named(ada.io, "standings"), "share"), textf(": %s points", score));
    json_t *again = club_ask(ada.io, DAILY, "start");
    assert_field(again, "practice", "true");
    assert_field(again, "board", field(start, "board"));
    club_slide(ada.io, 40);
    assert_field(club_ask(ada.io, "resign", "over"), "seed", "");
    for (const char *const *command = ARGV("review", textf("replay %s", id), textf("chase %s", id));
         *command; command++)
        ck_assert_str_eq(club_refusal(ada.io, *command), "not-allowed");
    process_kill(server, SIGKILL);
    club_return(server = serve_at_noon(), &bob);
    assert_field(club_ask(bob.io, DAILY, "start"), "board", field(start, "board"));
    assert_field(club_slide(bob.io, 15), "score", score);
    json_t *standings = club_ask(bob.io, "standings daily", "standings");
    ck_assert_str_eq(each(standings, "racers", "score"), textf("%s %s", score, score));
    ck_assert_str_eq(each(standings, "racers", "place"), "1 1");
    assert_contains(each(standings, "racers", "table"), "null");
    assert_field(standings, "you.done", "false");
    assert_lacks(field(standings, "racers"), field(start, "table"));
    assert_clean(RUN("", "admin", "void", id));
    club_return(server, &ada);
    standings = club_ask(ada.io, "standings daily", "standings");
    ck_assert_str_eq(each(standings, "racers", "name"), "Bob");
    assert_field(standings, "share", "");
    assert_field(club_ask(ada.io, DAILY, "start"), "practice", "true");
}

TEST(a_day_ends_its_games_and_opens_them_and_streaks_count_days) {
    process *server = serve_at_noon();
    account ada = club_register(server, "Ada");
    json_t *first = club_ask(ada.io, DAILY, "start");
    const char *day = field(first, "terms.daily");
    club_slide(ada.io, 10);
    club_ask(ada.io, "away", "ok");
    let_time_pass(server, 100);
    WAIT_UNTIL(str_equal(field(club_ask(ada.io, "stats", "stats"), "tables"), "0"));
    let_time_pass(server, DAY);
    WAIT_UNTIL(str_equal(field(club_ask(ada.io, "account", "account"), "tables"), "[]"));
    const char *seed =
        field(club_ask(ada.io, textf("replay %s", field(first, "id")), "state"), "seed");
    assert_field(event_at(RUN("", "--seed", seed).out, 0), "board", field(first, "board"));
    assert_field(club_ask(ada.io, textf("standings daily %s", day), "standings"), "final", "true");
    assert_field(club_ask(ada.io, "standings daily", "standings"), "streak", "1");
    assert_field(club_ask(ada.io, DAILY, "start"), "practice", "");
    assert_field(club_ask(ada.io, "player", "player"), "streak", "2");
    let_time_pass(server, DAY);
    assert_field(next_named(ada.io, "over"), "cause", "time");
    let_time_pass(server, DAY);
    assert_field(club_ask(ada.io, "player", "player"), "streak", "0");
    ck_assert_str_eq(club_refusal(ada.io, "standings daily 2999-01-01"), "bad-option");
}

static void avoid_midnight(void) {
    WAIT_UNTIL(day_of(unix_milliseconds()) == day_of(unix_milliseconds() + 10000));
}

TEST_ON_FILES(at_home_the_first_try_is_kept_apart) {
    avoid_midnight();
    assert_contains(RUN("", "--daily", "--frontend", "plain").out, "daily game of");
    const char *first = RUN(textf("%snew\n", circling(20)), "--daily").out;
    const char *score = field(event_at(first, -2), "score");
    assert_field(event_at(first, 0), "practice", "");
    assert_field(event_at(first, -1), "terms", "");
    const char *second = RUN(textf("%sstandings daily\n", circling(60)), "--daily").out;
    assert_field(event_at(second, 0), "practice", "true");
    assert_field(event_at(second, 0), "board", field(event_at(first, 0), "board"));
    json_t *standings = event_at(second, -1);
    assert_field(standings, "you.score", score);
    assert_field(standings, "streak", "1");
    ck_assert_str_eq(each(standings, "racers", "practice"), "true");
    assert_contains(field(standings, "share"), textf(": %s points", score));
    assert_field(json_array_get(parse_json(RUN("", "scores", "--json").out), 0), "best", score);
}

TEST(at_home_an_unfinished_try_goes_on_and_the_other_game_waits) {
    avoid_midnight();
    const char *said =
        RUN(textf("%s" DAILY "\n%scontinue\n" DAILY "\n" DAILY "\n", circling(4), circling(4)),
            "--new")
            .out;
    assert_lacks(said, "\"over\"");
    assert_field(event_at(said, -3), "id", field(event_at(said, 0), "id"));
    assert_field(event_at(said, -1), "id", field(event_at(said, -2), "id"));
    ck_assert_str_ne(field(event_at(said, -1), "terms.daily"), "");
    ck_assert_str_ne(field(event_at(said, -1), "ply"), "0");
}
