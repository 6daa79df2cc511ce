/* Races, and racing a recorded game. */
#include "support/club.h"
#include "support/games.h"
#include "support/ledger.h"
#include "support/web.h"

#include <signal.h>

typedef struct field_of_three {
    process *server;
    const char *code;
    account ada, bob, gus; /* the last is a guest */
    json_t *start;         /* Ada's */
} field_of_three;

static json_t *take_seat(account *a) {
    json_t *seat = next_named(a->io, "seat");
    a->table = field(seat, "table");
    a->token = field(seat, "token");
    return stream_expect(a->io, "start");
}

static field_of_three begin(const char *settings) {
    field_of_three f = {.server = SERVE_WITH_CLOCK("--hold", "1000")};
    f.ada = club_register(f.server, "Ada");
    f.bob = club_register(f.server, "Bob");
    f.gus.io = guest_arrive(f.server, "gus").io;
    f.code = field(stream_ask(f.ada.io, textf("race 2048 %s", settings), "race"), "race");
    stream_ask(f.bob.io, textf("join %s", f.code), "race");
    assert_field(stream_ask(f.gus.io, textf("join %s", f.code), "race"), "you", "3");
    stream_say(f.ada.io, "go");
    stream_until(f.bob.io, "countdown");
    let_time_pass(f.server, 3);
    f.start = take_seat(&f.ada);
    assert_field(take_seat(&f.bob), "board", field(f.start, "board"));
    assert_field(take_seat(&f.gus), "board", field(f.start, "board"));
    return f;
}

static json_t *result_on(stream *s) {
    return event_at(stream_until(s, "\"final\":true"), -1);
}

TEST(the_best_score_wins_when_time_is_up_and_until_then_all_is_sealed) {
    field_of_three f = begin("minutes=2");
    stream *watcher = club_arrive(f.server);
    stream_ask(watcher, textf("watch %s", f.code), "race");
    const char *score = field(club_slide(f.ada.io, 30), "score");
    assert_field(club_slide(f.gus.io, 30), "score", score);
    json_t *over = club_ask(f.gus.io, "resign", "over");
    const char *id = field(over, "id");
    assert_field(over, "seed", "");
    for (const char *const *command = ARGV("review", "hint", "undo", textf("replay %s", id),
                                           textf("watch %s", id), textf("chase %s", id));
         *command; command++)
        ck_assert_str_eq(club_refusal(f.gus.io, *command), "not-allowed");
    for (const char *const *command = ARGV("hint", "undo", "new", "race 2048", "pair tictactoe");
         *command; command++)
        ck_assert_str_eq(club_refusal(f.bob.io, *command), "not-allowed");
    ck_assert_str_eq(club_refusal(club_arrive(f.server), textf("join %s", f.code)), "not-allowed");
    assert_lacks(stream_until(watcher, "\"done\":true"), "seed");
    assert_field(club_ask(watcher, "list", "tables"), "total", "0");
    let_time_pass(f.server, 120);
    assert_field(next_named(f.ada.io, "over"), "cause", "time");
    json_t *result = result_on(watcher);
    ck_assert_str_eq(each(result, "racers", "name"), "Ada gus Bob");
    ck_assert_str_eq(each(result, "racers", "place"), "1 1 3");
    ck_assert_str_eq(each(result, "racers", "guest"), "false true false");
    assert_field(event_at(RUN("", "--seed", field(result, "seed")).out, 0), "board",
                 field(f.start, "board"));
    result_on(f.gus.io);
    club_ask(f.gus.io, "review", "review");
    assert_field(club_ask(watcher, textf("replay %s", id), "state"), "seed", field(result, "seed"));
    assert_clean(RUN("", "verify", id, field(f.start, "id")));
}

TEST(the_first_to_the_goal_ends_it_for_all_and_a_rematch_gathers_them) {
    field_of_three f = begin("goal=16 size=5");
    stream_write(f.bob.io, circling(60), strlen(circling(60)));
    assert_field(next_named(f.ada.io, "over"), "cause", "race");
    json_t *result = result_on(f.ada.io);
    ck_assert_str_eq(each(result, "racers", "name"), "Bob Ada gus");
    const char *moves = stream_until(f.bob.io, "{\"event\":\"over\"");
    ck_assert_uint_eq(count_of(column(moves, "board"), "16"), 2); /* the last move, and `over` */
    result_on(f.gus.io);
    json_t *again = club_ask(f.ada.io, "rematch", "race");
    assert_field(again, "goal", "16");
    assert_field(again, "options.size", "5");
    stream_until(f.gus.io, textf("\"next\":\"%s\"", field(again, "race")));
    json_t *entered = club_ask(f.gus.io, "rematch", "race");
    assert_field(entered, "race", field(again, "race"));
    ck_assert_str_eq(each(entered, "racers", "name"), "Ada gus");
    process_kill(f.server, SIGTERM);
    stream *later = club_arrive(SERVE(NULL));
    assert_field(stream_ask(later, textf("standings %s", f.code), "standings"), "racers",
                 field(result, "racers"));
    assert_field(stream_ask(later, textf("watch %s", f.code), "race"), "state", "over");
    assert_field(stream_expect(later, "standings"), "racers", field(result, "racers"));
}

TEST(a_private_race_keeps_its_code_and_the_operator_can_rule_racers_out) {
    field_of_three f = begin("minutes=1 private=on");
    const char *id = field(f.start, "id"), *ask = textf("standings %s", f.code);
    club_slide(f.ada.io, 40);
    club_slide(f.bob.io, 15);
    let_time_pass(f.server, 60);
    result_on(f.gus.io);
    stream *stranger = club_arrive(f.server);
    stream_say(stranger, textf("watch %s", id));
    assert_lacks(stream_until(stranger, "{\"event\":\"over\""), f.code);
    assert_clean(RUN("", "admin", "void", id));
    ck_assert_str_eq(each(event_at(stream_until(f.gus.io, "\"void\""), -1), "racers", "name"),
                     "Bob gus Ada");
    process_kill(f.server, SIGTERM);
    assert_clean(RUN("", "admin", "ban", "Bob"));
    ck_assert_str_eq(each(club_ask(club_arrive(SERVE(NULL)), ask, "standings"), "racers", "place"),
                     "1 2 2");
}

TEST(an_account_has_one_place_however_late_it_signs_in) {
    process *server = SERVE(NULL);
    account bob = club_register(server, "Bob");
    stream *phone = club_arrive(server);
    const char *join = textf("join %s", field(club_ask(bob.io, "race 2048", "race"), "race"));
    club_ask(phone, join, "race");
    club_ask(phone, textf("login %s", bob.key), "account");
    ck_assert_str_eq(club_refusal(phone, "go"), "not-allowed");
    ck_assert_str_eq(each(club_ask(phone, join, "race"), "racers", "name"), "Bob");
}

TEST(a_race_goes_on_after_a_kill) {
    field_of_three f = begin("minutes=5");
    const char *score = field(club_slide(f.bob.io, 25), "score");
    club_ask(f.bob.io, "leave", "ok");
    club_slide(f.ada.io, 5);
    WAIT_UNTIL(count_of(hosted_logs(), "\"move\",") == 30);
    club_ask(f.ada.io, "account", "account");
    process_kill(f.server, SIGKILL);
    process *server = SERVE_WITH_CLOCK("--hold", "1000");
    stream *gus = club_arrive(server);
    club_ask(gus, textf("rejoin %s", f.gus.token), "state");
    assert_field(next_named(gus, "race"), "you", "3");
    club_return(server, &f.ada);
    club_ask(f.ada.io, textf("join %s", f.ada.table), "state");
    club_return(server, &f.ada);
    assert_field(club_ask(f.ada.io, textf("join %s", f.code), "state"), "ply", "5");
    ck_assert_str_eq(club_refusal(f.ada.io, "hint"), "not-allowed");
    let_time_pass(server, 300);
    json_t *result = result_on(gus);
    ck_assert_str_eq(field(json_array_get(json_object_get(result, "racers"), 0), "score"), score);
    ck_assert_str_eq(field(json_array_get(json_object_get(result, "racers"), 0), "name"), "Bob");
}

TEST(a_result_that_could_not_be_stored_is_stored_later) {
    field_of_three f = begin("minutes=1");
    club_slide(f.bob.io, 15);
    club_ask(f.bob.io, "account", "account");
    sqlite3 *lock = data_file_run("club.db", "BEGIN IMMEDIATE");
    let_time_pass(f.server, 60);
    result_on(f.gus.io);
    club_ask(f.bob.io, "devices", "devices"); /* the store works in order, so it has tried by now */
    sqlite3_close(lock);
    let_time_pass(f.server, 5);
    WAIT_UNTIL(data_file_number("club.db", "SELECT count(standings) FROM races") == 1);
}

TEST(only_the_opener_begins_and_only_with_company) {
    process *server = SERVE(NULL);
    guest ann = guest_arrive(server, "ann"), bob = guest_arrive(server, "bob");
    ck_assert_str_eq(refusal_of(ann.io, "go"), "not-allowed");
    const char *code = field(stream_ask(ann.io, "race 2048", "race"), "race");
    ck_assert_str_eq(club_refusal(ann.io, "go"), "not-allowed");
    stream_ask(bob.io, textf("join %s", code), "race");
    ck_assert_str_eq(each(club_ask(bob.io, textf("join %s", code), "race"), "racers", "name"),
                     "ann bob");
    ck_assert_str_eq(club_refusal(bob.io, "go"), "not-allowed");
    stream_ask(club_arrive(server), "race 2048 private=on", "race");
    ck_assert_str_eq(each(club_ask(bob.io, "races", "races"), "races", "race"), code);
    ck_assert_str_eq(club_refusal(bob.io, "new chess"), "bad-option");
    club_ask(ann.io, "new 2048", "start");
    stream_say(bob.io, "name rob");
    assert_contains(stream_until(bob.io, "rob says"), "\"opener\":2");
    assert_field(club_ask(bob.io, "leave", "ok"), "left", code);
    ck_assert_str_eq(club_refusal(bob.io, "join BBBBBBBB"), "no-such-table");
    for (const char *const *bad =
             ARGV("", "tictactoe", "2048 seed=1", "2048 goal=100", "2048 minutes=0",
                  "2048 minutes=999", "2048 daily=on", "2048 size=99");
         *bad; bad++)
        ck_assert_str_eq(club_refusal(bob.io, textf("race %s", *bad)), "bad-option");
}

TEST(an_opener_who_drops_out_and_comes_back_says_go) {
    process *server = SERVE(NULL);
    guest ann = guest_arrive(server, "ann"), bob = guest_arrive(server, "bob");
    const char *join = textf("join %s", field(stream_ask(ann.io, "race 2048", "race"), "race"));
    stream_ask(bob.io, join, "race");
    stream_close(ann.io);
    stream_until(bob.io, "\"opener\":2");
    assert_field(stream_ask(guest_arrive(server, "cy").io, join, "race"), "opener", "2");
    ann = guest_arrive(server, "ann");
    ck_assert_str_eq(each(stream_ask(ann.io, join, "race"), "racers", "name"), "ann bob cy");
    ck_assert_str_eq(club_refusal(bob.io, "go"), "not-allowed");
    stream_say(ann.io, "go");
    stream_until(bob.io, "countdown");
}

/* The largest field, with the longest names. Returns the last racer, who has a board. */
static stream *begin_with_a_hundred(const process *server, const char **code) {
    stream *opener = club_arrive(server), *last = NULL;
    *code = field(stream_ask(opener, "race 2048 size=8", "race"), "race");
    const char *join = textf("join %s", *code);
    for (int i = 1; i < 100; i++)
        stream_ask(last = guest_arrive(server, textf("%s%02d", repeated("\U0001F600", 30), i)).io,
                   join, "race");
    ck_assert_str_eq(refusal_of(club_arrive(server), join), "table-full");
    stream_say(opener, "go");
    stream_until(opener, "countdown");
    stream_until(last, "countdown");
    let_time_pass(server, 3);
    next_named(last, "start");
    return last;
}

TEST(a_hundred_can_race_and_no_more) {
    process *server = SERVE_WITH_CLOCK(NULL);
    const char *code;
    stream *last = begin_with_a_hundred(server, &code);
    let_time_pass(server, 180);
    const char *text = stream_until(last, "\"final\":true");
    ck_assert_uint_eq(json_array_size(json_object_get(event_at(text, -1), "racers")), 100);
    ck_assert_uint_lt(strlen(line_of(text, count_of(text, "\n"))), 65536);
}

TEST(a_watcher_who_stalls_misses_standings_but_not_the_result) {
    enum { ROUNDS = 20, WINDOW = 2048 };
    process *server = SERVE_WITH_CLOCK("--frontend", "web", "--http", "0");
    const char *code;
    stream *racer = begin_with_a_hundred(server, &code);
    stream *line = stream_connect(process_address(server), WINDOW);
    stream *tab = tab_connect_with_window(web_site(server), "/ws?lean", WINDOW);
    stream_say(line, textf("watch %s", code));
    next_named(line, "race");
    tab_ask(tab, textf("watch %s", code), "race");
    for (int i = 0; i < ROUNDS; i++) {
        stream_say(racer, "left\ndown\nright\nup");
        let_time_pass(server, 1);
        next_named(racer, "standings");
    }
    let_time_pass(server, 180);
    ck_assert_uint_lt(count_of(stream_until(line, "\"final\":true"), "\"standings\""), ROUNDS / 2);
    int count = 0;
    while (!str_equal(field(tab_await(tab, "standings"), "final"), "true"))
        count++;
    ck_assert_int_lt(count, ROUNDS / 2);
}

TEST(a_recorded_game_is_raced_at_its_pace_as_practice) {
    process *server = SERVE_WITH_CLOCK(NULL);
    guest ann = guest_arrive(server, "ann");
    json_t *first = club_ask(ann.io, "new 2048", "start");
    club_slide(ann.io, 1);
    let_time_pass(server, 9);
    const char *score = field(club_slide(ann.io, 20), "score");
    club_ask(ann.io, "resign", "over");
    json_t *second = club_ask(ann.io, textf("chase %s", field(first, "id")), "start");
    assert_field(second, "board", field(first, "board"));
    assert_field(second, "practice", "true");
    ck_assert_str_eq(each(next_named(ann.io, "standings"), "racers", "score"), "0 0");
    club_slide(ann.io, 1);
    ck_assert_str_eq(each(next_named(ann.io, "standings"), "racers", "place"), "1 1");
    let_time_pass(server, 30);
    json_t *behind = event_at(stream_until(ann.io, "\"done\":true"), -1);
    assert_contains(each(behind, "racers", "score"), score);
    ck_assert_str_eq(each(behind, "racers", "place"), "1 2");
    stream_say(ann.io, "resign");
    result_on(ann.io);
}

TEST(a_chase_at_home_puts_the_game_in_play_aside) {
    const char *played = RUN(textf("%snew\nleft\nup\nright\n", circling(12)), "--new").out;
    const char *id = field(event_at(played, 0), "id"),
               *in_play = field(event_at(played, -1), "board");
    const char *said = RUN(textf("chase %s\nleft\nup\ncontinue\n", id), "--resume").out;
    assert_contains(said, "\"race\":\"chase\"");
    assert_lacks(said, "\"over\"");
    assert_field(event_at(said, -1), "board", in_play);
    assert_contains(RUN(textf("chase %s\n", field(event_at(said, -1), "id")), "--resume").out,
                    "would show its tiles");
}
