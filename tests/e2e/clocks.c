/* Clocks, slow games and private tables. */
#include "support/club.h"
#include "support/games.h"
#include "support/ledger.h"

#include <signal.h>
#include <sqlite3.h>

enum { DAY = 86400, SLACK_MS = 15000 }; /* what a slow machine may take for the steps between */

static int64_t clock_of(const json_t *event, size_t seat) {
    return json_integer_value(json_array_get(json_object_get(event, "clocks"), seat));
}

#define assert_clock(event, seat, milliseconds)                                                    \
    do {                                                                                           \
        ck_assert_int_le(clock_of(event, seat), milliseconds);                                     \
        ck_assert_int_gt(clock_of(event, seat), (milliseconds)-SLACK_MS);                          \
    } while (0)

static void assert_flag(const json_t *over, const char *winner) {
    assert_field(over, "reason", "forfeit");
    assert_field(over, "cause", "time");
    assert_field(over, "winner", winner);
}

/* Moves all that is stored back in time, as if the host had stopped that long ago. */
static void stay_down_for(int64_t seconds) {
    SHELL(textf(
        "for log in " DATA_FOLDER
        "/hosted/*.jsonl; do jq -c '.time -= %lld' $log > t && mv t $log; done; rm " DATA_FOLDER
        "/scores.db",
        (long long)seconds * 1000));
    sqlite3 *db;
    ck_assert_int_eq(sqlite3_open(DATA_FOLDER "/club.db", &db), SQLITE_OK);
    ck_assert_int_eq(
        sqlite3_exec(db,
                     textf("UPDATE facts SET value = value - %lld WHERE name = 'alive'",
                           (long long)seconds * 1000),
                     NULL, NULL, NULL),
        SQLITE_OK);
    sqlite3_close(db);
}

TEST(clocks_run_once_both_have_moved_and_gain_their_increment) {
    process *server = SERVE_WITH_CLOCK(NULL);
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob");
    json_t *start = club_meet(&ada, &bob, "clock=30+20");
    assert_field(start, "clocks", "[1800000,1800000]");
    assert_field(start, "options", "{\"side\":\"x\",\"vs\":\"human\"}");
    let_time_pass(server, 100);
    json_t *move = club_play(&ada, &bob, "1 4");
    assert_field(move, "clocks", "[1800000,1800000]");
    assert_field(move, "ticking", "0");
    let_time_pass(server, 1000); /* longer than a table without clocks may be idle */
    assert_clock(club_ask(club_arrive(server), textf("watch %s", ada.table), "state"), 0, 800000);
    move = club_play(&ada, &bob, "2");
    assert_clock(move, 0, 820000);
    ck_assert_int_eq(clock_of(move, 1), 1800000);
    let_time_pass(server, 1800);
    json_t *over = next_named(ada.io, "over");
    assert_flag(over, "0");
    ck_assert_int_eq(clock_of(over, 1), 0);
    ck_assert_str_eq(tally_of("Ada"), "1-0-0");
    file_write("game.jsonl", hosted_logs());
    assert_holds("game.jsonl");
    ck_assert_str_eq(column(RUN("", "replay", "game.jsonl", "--speed", "max").out, "clocks"),
                     column(hosted_logs(), "clocks"));
    stream_say(ada.io, "new");
    assert_field(club_ask(bob.io, "new", "start"), "clocks", "[1800000,1800000]");
}

TEST(a_flag_falls_by_itself_and_a_late_move_does_not_count) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob");
    club_meet(&ada, &bob, "clock=0.005+0");
    club_play(&ada, &bob, "1 4");
    assert_flag(next_named(bob.io, "over"), "1");
    ck_assert_str_eq(club_refusal(ada.io, "2"), "game-over");
}

static const int stops[] = {SIGTERM, SIGKILL};

TEST_EACH(time_while_the_host_is_down_is_not_charged, stops) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob");
    club_meet(&ada, &bob, "clock=2+0");
    club_play(&ada, &bob, "1 4");
    WAIT_UNTIL(clock_of(club_ask(ada.io, "state", "state"), 0) < 118000);
    process_kill(server, stops[_i]);
    stay_down_for(3600);
    server = SERVE(NULL);
    club_return(server, &ada);
    WAIT_UNTIL(strstr(field(club_ask(ada.io, "account", "account"), "tables"), ada.table));
    assert_clock(club_ask(ada.io, textf("join %s", ada.table), "state"), 0, 119200);
}

TEST(a_slow_game_sleeps_between_visits_and_says_whose_turn_it_is) {
    process *server = SERVE_WITH_CLOCK(NULL);
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob");
    club_sit(&ada, "new tictactoe vs=human days=3");
    const char *table = ada.table;
    club_ask(ada.io, "away", "ok");
    ck_assert_str_eq(each(club_ask(ada.io, "account", "account"), "games", "waiting"), "true");
    let_time_pass(server, DAY);
    ck_assert_str_eq(refusal_of(club_arrive(server), textf("join %s", table)), "not-allowed");
    club_ask(bob.io, textf("join %s", table), "start");
    assert_field(next_named(ada.io, "turn"), "table", table);
    stream_close(bob.io);
    WAIT_UNTIL(str_equal(field(club_ask(ada.io, "stats", "stats"), "tables"), "0"));
    ck_assert_str_eq(club_refusal(club_register(server, "Eve").io, textf("join %s", table)),
                     "no-such-table");
    let_time_pass(server, DAY);
    assert_clock(club_ask(ada.io, textf("join %s", table), "state"), 0, 2 * DAY * 1000);
    assert_field(club_ask(ada.io, "5", "move"), "clocks", "[259200000,259200000]");
    json_t *games = club_return(server, &bob);
    assert_field(games, "tables", textf("[\"%s\"]", table));
    ck_assert_str_eq(each(games, "games", "your_turn"), "true");
    ck_assert_str_eq(each(club_ask(ada.io, "account", "account"), "games", "your_turn"), "false");
}

TEST(a_sleeping_game_outlasts_a_long_stop_and_then_runs_out_unvisited) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob");
    club_meet(&ada, &bob, "days=1 rated=on");
    club_play(&ada, &bob, "1 4 2");
    process_kill(server, SIGTERM);
    stay_down_for(5 * DAY);
    server = SERVE_WITH_CLOCK(NULL);
    club_return(server, &bob);
    WAIT_UNTIL(strstr(field(club_ask(bob.io, "account", "account"), "tables"), bob.table));
    assert_clock(club_ask(bob.io, textf("join %s", bob.table), "state"), 1, DAY * 1000);
    club_ask(bob.io, "away", "ok");
    WAIT_UNTIL(str_equal(field(club_ask(bob.io, "stats", "stats"), "tables"), "0"));
    let_time_pass(server, DAY);
    WAIT_UNTIL(*field(club_ask(club_arrive(server), "player Ada", "player"), "ratings.tictactoe"));
    ck_assert_str_eq(tally_of("Ada"), "1-0-0");
    assert_flag(event_at(hosted_logs(), -1), "0");
    json_t *back;
    WAIT_UNTIL(*field(back = club_return(server, &ada), "ended") ||
               stream_has(ada.io, "\"ended\"", 100));
    assert_contains(field(*field(back, "ended") ? back : next_named(ada.io, "ended"), "message"),
                    "you won, because Bob ran out of time (+162)");
    assert_field(club_return(server, &ada), "ended", "");
}

TEST_EACH(an_invitation_to_a_slow_game_outlasts_a_restart_until_it_is_taken_or_withdrawn, stops) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob");
    club_sit(&bob, "new tictactoe vs=human days=2");
    club_ask(bob.io, "leave", "ok");
    club_sit(&ada, "new tictactoe vs=human side=o days=2 rated=on private=on");
    club_ask(ada.io, "account", "account");
    process_kill(server, stops[_i]);
    assert_field(club_return(server = SERVE(NULL), &bob), "tables", "[]");
    json_t *start = club_ask(bob.io, textf("join %s", ada.table), "start");
    assert_field(start, "players", "[\"Bob\",\"Ada\"]");
    assert_field(start, "terms", "{\"days\":2,\"private\":true,\"rated\":true}");
    club_ask(bob.io, "5", "move");
    club_ask(bob.io, "account", "account");
    process_kill(server, stops[_i]);
    ck_assert_str_eq(each(club_return(SERVE(NULL), &ada), "games", "id"), field(start, "id"));
    club_ask(ada.io, textf("join %s", ada.table), "state");
}

TEST(a_slow_game_in_which_one_side_never_moves_counts_for_nobody) {
    process *server = SERVE_WITH_CLOCK(NULL);
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob");
    club_meet(&ada, &bob, "days=1 rated=on");
    club_play(&ada, &bob, "1");
    let_time_pass(server, DAY);
    assert_field(next_named(ada.io, "over"), "result", "abandoned");
    assert_field(club_ask(ada.io, "player", "player"), "ratings", "{}");
}

static const char *const refused[][3] = {
    {"tictactoe clock=3+2", "bad-option", "vs=human"},
    {"2048 clock=3+2", "bad-option", "two people"},
    {"tictactoe vs=human clock=3+2 days=1", "bad-option", "not both"},
    {"tictactoe vs=human days=15", "bad-option", "from 1 to 14"},
    {"tictactoe vs=human rated=yes", "bad-option", "on or off"},
    {"tictactoe vs=human rated=on board=x../.../...", "bad-option", "position"},
    {"tictactoe vs=human rated=on", "not-allowed", "register"},
    {"tictactoe vs=human days=3", "not-allowed", "register"},
    {"2048 daily=on", "not-allowed", "register"},
    {"2048 daily=on size=5", "bad-option", "no options"},
};

TEST_EACH(terms_that_cannot_be_had_are_refused_by_their_cause, refused) {
    json_t *error = stream_ask(club_arrive(SERVE(NULL)), textf("new %s", refused[_i][0]), "error");
    assert_field(error, "code", refused[_i][1]);
    assert_contains(field(error, "message"), refused[_i][2]);
}

TEST(whoever_is_elsewhere_hears_of_the_end_and_is_dealt_no_new_game) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob");
    club_meet(&ada, &bob, "days=1");
    club_play(&ada, &bob, "1 4");
    club_ask(bob.io, "away", "ok");
    club_ask(ada.io, "leave", "ok");
    assert_field(next_named(bob.io, "ended"), "game.winner", "1");
    assert_field(club_ask(ada.io, "list", "tables"), "total", "0");
    ck_assert_str_ne(club_refusal(club_register(server, "Cy").io, textf("join %s", ada.table)), "");
    const char *id = field(club_ask(ada.io, "new 2048 private=on", "start"), "id");
    club_slide(ada.io, 3);
    ck_assert_str_eq(club_refusal(bob.io, textf("watch %s", id)), "not-allowed");
}

TEST(a_private_table_is_reached_only_by_its_code) {
    process *server = SERVE(NULL);
    account ada = {.io = club_arrive(server)}, bob = {.io = club_arrive(server)};
    club_sit(&ada, "new 2048");
    club_ask(bob.io, textf("watch %s", ada.table), "state");
    club_ask(ada.io, "resign", "over");
    club_sit(&ada, "new tictactoe vs=human private=on");
    assert_field(next_named(bob.io, "closed"), "next", "");
    ck_assert_uint_ge(strlen(ada.table), 10);
    assert_field(club_ask(bob.io, "list", "tables"), "total", "0");
    assert_field(club_ask(bob.io, textf("join %s", ada.table), "start"), "terms",
                 "{\"private\":true}");
    club_play(&ada, &bob, "1 4 2 5 3");
    const char *id = field(next_named(bob.io, "over"), "id");
    stream *stranger = club_arrive(server);
    stream_say(stranger, textf("list\nwatch %s", id));
    assert_lacks(stream_until(stranger, "{\"event\":\"over\""), ada.table);
}
