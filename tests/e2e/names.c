/* Whose a game is, when a name is given late, twice or not at all. */
#include "support/games.h"
#include "support/hardship.h"
#include "support/hosting.h"
#include "support/ledger.h"

/* The best scores, as "name:score ...". */
static const char *bests(void) {
    json_t *rows = json_loads(RUN("", "scores", "--json").out, 0, NULL);
    const char *text = "";
    for (size_t i = 0; i < json_array_size(rows); i++)
        text = textf("%s%s%s:%s", text, i ? " " : "", field(json_array_get(rows, i), "name"),
                     field(json_array_get(rows, i), "best"));
    json_decref(rows);
    return text;
}

static const char *last_score(const char *events) {
    const char *scores = column(events, "score");
    return strrchr(scores, ' ') + 1;
}

static guest nameless(const process *server) {
    guest g = {.io = stream_connect(process_address(server), 0)};
    stream_expect(g.io, "tables");
    return g;
}

TEST(a_first_name_takes_the_game_in_play_with_its_score) {
    outcome run = RUN(textf("%sname Eve\n", circling(12)), "--seed", "1");
    assert_field(event_at(run.out, -1), "message", "You are Eve.");
    const char *expected = textf("Eve:%s", last_score(run.out));
    ck_assert_str_eq(bests(), expected);
    json_t *resumed = event_at(RUN("", "--resume").out, 0);
    assert_field(resumed, "event", "state");
    assert_field(resumed, "players", "[\"Eve\"]");
    SHELL("rm " SCORE_FILE "*");
    ck_assert_str_eq(bests(), expected);
    ck_assert_str_eq(history_column("players"), "[\"Eve\"]");
    ck_assert_int_eq(SHELL(textf("%s verify " DATA_FOLDER "/logs/*", PARLOR_PROGRAM)).status, 0);
}

TEST(the_login_name_keeps_the_best_that_it_had_before) {
    setenv("LOGNAME", "login", 1);
    const char *earlier = last_score(RUN(circling(8), "--seed", "1").out);
    outcome run = RUN(textf("%sname Eve\n", circling(40)), "--seed", "1");
    ck_assert_str_eq(bests(), textf("Eve:%s login:%s", last_score(run.out), earlier));
}

static const struct {
    const char *commands, *named;
} renamings[] = {
    {"new\nname Eve\n", "You are Eve."},
    {"new\nleft\ndown\nname Eve\n", "You are Eve."},
    {"name login\nname Eve\n", "You are Eve from the next game on."},
};

TEST_EACH(a_new_name_is_told_of_the_best_that_stays_behind, renamings) {
    setenv("LOGNAME", "login", 1);
    const char *out = RUN(textf("%s%s", circling(40), renamings[_i].commands), "--seed", "1").out;
    long long best = highest_score(out);
    assert_contains(out, textf("\"former_best\":%lld,", best));
    assert_contains(out, textf("%s Your best score of %lld stays under the name login.",
                               renamings[_i].named, best));
    assert_contains(bests(), textf("login:%lld", best));
}

TEST(a_long_game_is_resumed_under_the_name_that_it_got_early) {
    RUN(textf("left\ndown\nname Eve\n%s", circling(3000)), "--size", "8", "--seed", "1");
    json_t *resumed = event_at(RUN("", "--resume").out, 0);
    assert_field(resumed, "event", "state");
    assert_field(resumed, "players", "[\"Eve\"]");
}

TEST(a_second_name_is_no_way_out_of_a_loss) {
    outcome run =
        RUN("4\nname Zed\n1\n5\n2\n9\n3\n", "tictactoe", "--vs", "human", "--name", "ada");
    assert_contains(run.out, "You are Zed from the next game on.");
    ck_assert_str_eq(textf("%s %s", tally_of("ada"), tally_of("Zed")), "0-0-1 0-0-0");
}

TEST(the_name_command_outlasts_a_name_in_the_settings_file) {
    SHELL("mkdir -p config/parlor; echo 'name = Old' >config/parlor/config.ini");
    SHELL("touch -d '1 second ago' config/parlor/config.ini"); /* files' times are coarse */
    RUN("name New\n", "--seed", "1");
    assert_field(event_at(RUN("", "--seed", "1").out, 0), "players", "[\"New\"]");
}

TEST(a_guest_who_gives_a_name_late_has_the_game_and_the_next) {
    process *server = SERVE(NULL);
    guest g = nameless(server);
    guest_sit(&g, "new 2048");
    stream_say(g.io, textf("%sname Eve\nping", circling(20)));
    const char *score = last_score(stream_until(g.io, "pong"));
    ck_assert_str_eq(bests(), textf("Eve:%s", score));
    process_kill(server, SIGKILL);

    guest back = nameless(SERVE(NULL));
    guest_sit(&back, textf("rejoin %s", g.token));
    assert_field(stream_expect(back.io, "state"), "players", "[\"Eve\"]");
    stream_say(back.io, "new");
    assert_field(next_named(back.io, "start"), "players", "[\"Eve\"]");
}

TEST(rejoining_keeps_the_name_that_the_connection_gave) {
    process *server = SERVE(NULL);
    guest g = guest_arrive(server, "ada");
    guest_sit(&g, "new 2048");
    guest back = guest_arrive(server, "Eve");
    guest_sit(&back, textf("rejoin %s", g.token));
    assert_field(stream_expect(back.io, "state"), "players", "[\"ada\"]");
    stream_say(back.io, "new");
    assert_field(next_named(back.io, "start"), "players", "[\"Eve\"]");
}

TEST(a_game_against_ones_own_name_counts_for_nobody) {
    process *server = SERVE(NULL);
    guest x = guest_arrive(server, "ada"), o = guest_arrive(server, "ada");
    guest_sit(&x, "new tictactoe vs=human");
    guest_sit(&o, textf("join %s", x.table));
    next_named(x.io, "start");
    next_named(o.io, "start");
    guests_play(&x, &o, "1 4 2 5 3");
    next_named(x.io, "over");
    ck_assert_str_eq(history_column("result"), "won");
    ck_assert_str_eq(tally_of("ada"), "0-0-0");
}

TEST(taking_the_opponents_name_is_no_way_out_of_a_loss) {
    process *server = SERVE(NULL);
    guest x = nameless(server), o = guest_arrive(server, "bob");
    guest_sit(&x, "new tictactoe vs=human");
    guest_sit(&o, textf("join %s", x.table));
    next_named(x.io, "start");
    next_named(o.io, "start");
    guests_play(&x, &o, "2 5 8");
    assert_field(stream_ask(x.io, "name bob", "ok"), "message",
                 "You are bob from the next game on.");
    ck_assert_str_eq(refusal_of(x.io, "rename Zed"), "not-allowed");
    stream_ask(x.io, "resign", "over");
    ck_assert_str_eq(tally_of("bob"), "1-0-0");
}

TEST(a_first_name_takes_a_joined_game_with_it) {
    const char *where = process_address(SERVE(NULL));
    outcome run = RUN(textf("%sname Uma\nname Val\n", circling(20)), "join", where, "2048");
    assert_contains(run.out, "You are Uma.");
    assert_contains(run.out, "You are Val from the next game on.");
    ck_assert_str_eq(bests(), textf("Uma:%s", last_score(run.out)));
}

TEST(after_a_change_of_name_the_game_that_is_left_behind_is_mentioned) {
    RUN("left\ndown\nname Bob\n", "--seed", "1", "--name", "Ada");
    process *p = START("--frontend", "stdio,web", "--http", "0", "--resume");
    assert_field(stream_expect(p->io, "start"), "players", "[\"Bob\"]");
    assert_contains(process_kill(p, SIGTERM).err, "the unfinished game of Ada");
}
