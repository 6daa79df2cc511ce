/* --bot against a person, and on a host. */
#include "support/bots.h"
#include "support/club.h"
#include "support/games.h"
#include "support/hosting.h"
#include "support/terminal.h"

TEST(the_documented_bot_plays_a_person_and_never_sees_the_seed) {
    outcome run = RUN("b2\nc2\na2\nnew\nscores\n", "tictactoe", "--name", "ada", "--bot",
                      "tee -a seen | " DOCUMENTED_BOT, "--as", "Robo", "--timeout", "60");
    assert_clean(run);
    assert_field(event_at(run.out, 0), "players", "[\"ada\",\"Robo\"]");
    assert_field(event_at(run.out, 0), "bots", "[false,true]");
    ck_assert_str_eq(column(run.out, "move"), "b2 a1 c2 b1 a2");
    ck_assert_str_eq(each(event_at(run.out, -1), "scores", "name"), "ada");
    ck_assert_str_eq(column(file_read("seen"), "event"),
                     "seat start move move move move move over seat start");
    ck_assert_uint_eq(count_of(file_read("seen"), "\"legal\""), 2);
    assert_lacks(file_read("seen"), "seed");
    assert_holds(log_path(0));
}

TEST(an_undo_asks_the_bot_nothing_and_can_reopen_its_game) {
    outcome run = RUN("b2\nundo\nc3\nb3\na3\nundo\nc2\n", "tictactoe", "--bot", FIRST_BOT);
    assert_clean(run);
    ck_assert_str_eq(column(run.out, "move"), "b2 a1 c3 a1 b3 b1 a3 c2 c1");
}

TEST(it_can_move_first_and_be_kept) {
    outcome run = RUN("new\nnew\n", "tictactoe", "--side", "o", "--keep", "--bot",
                      "echo >>started; " LAST_BOT);
    ck_assert_str_eq(column(run.out, "move"), "c3 c3 c3");
    ck_assert_uint_eq(file_size("started"), 1);
}

TEST(a_bot_that_fails_forfeits_with_the_reason) {
    outcome run = RUN("b2\n", "tictactoe", "--bot", "echo b2; cat >/dev/null");
    assert_refused(run, 1, "bot has forfeited: it made the illegal move 'b2'");
    assert_field(event_at(run.out, -1), "reason", "forfeit");
    assert_holds(only_log());
    assert_refused(RUN("", "2048", "--bot", "exit 4"), 1, "crashed with status 4");
}

TEST(the_reason_for_a_forfeit_is_on_the_screen_for_just_that_game) {
    static const char reason[] = "bot has forfeited: it made the illegal move 'b2'";
    terminal *t = PLAY("tictactoe", "--bot", "echo b2; cat >/dev/null");
    await_text(t, "q quit");
    for (int game = 0; game < 2; game++) {
        press_until(t, "5", reason);
        terminal_type(t, "n");
        await_no_text(t, "has forfeited");
    }
    terminal_type(t, "q");
    ck_assert_int_eq(terminal_wait(t), 1);
    await_text(t, reason);
}

TEST(a_game_goes_on_only_against_its_own_bot) {
    const char *id =
        field(event_at(RUN("b2\n", "tictactoe", "--bot", FIRST_BOT, "--as", "one").out, 0), "id");
    assert_refused(RUN("", "continue", id), 2, "is against the bot one");
    assert_refused(RUN("", "continue"), 2, "is against the bot one");
    assert_contains(RUN("", "history").out, "against one (bot)");
    assert_events(RUN("", "tictactoe", "--resume").out, "start");
    assert_events(RUN("", "tictactoe", "--resume", "--bot", FIRST_BOT, "--as", "two").out, "start");
    outcome run = RUN("c3\n", "tictactoe", "--resume", "--bot", FIRST_BOT, "--as", "one");
    assert_events(run.out, "state move move");
    assert_field(event_at(run.out, 0), "id", id);
}

TEST(it_plays_a_game_for_one_as_in_the_arena_and_scores_nothing) {
    outcome run = RUN("", "2048", "--bot", FIRST_BOT, "--seed", "3");
    json_t *report = parse_json(
        RUN("", "arena", "2048", "--bot", FIRST_BOT, "--seed", "3", "--games", "1", "--json").out);
    assert_field(event_at(run.out, -1), "result", "lost");
    assert_field(report, "mean_score", textf("%s.0", field(event_at(run.out, -1), "score")));
    assert_contains(RUN("", "scores").out, "No scores");
}

TEST(flags_that_make_no_sense_are_explained) {
    assert_refused(RUN("", "tictactoe", "--keep"), 2, "--keep is for a bot");
    assert_refused(RUN("", "tictactoe", "--bot", "a", "--bot", "b"), 2, "one --bot plays here");
    assert_refused(RUN("", "tictactoe", "--bot", "a", "--vs", "easy"), 2, "contradict");
    assert_refused(RUN("", "join", "localhost:1", "--bot", "a"), 2, "needs a game or a table");
    assert_refused(RUN("", "join", "localhost:1", "2048", "--bot", "a", "--register"), 2,
                   "contradict");
}

TEST(on_a_host_it_is_marked_and_has_no_tally) {
    process *server = SERVE(NULL);
    guest ada = guest_arrive(server, "ada");
    guest_sit(&ada, "new tictactoe vs=human");
    process *bot =
        START("join", process_address(server), ada.table, "--bot", FIRST_BOT, "--as", "Robo");
    stream_finish(bot->io);
    json_t *start = next_named(ada.io, "start");
    assert_field(start, "players", "[\"ada\",\"Robo\"]");
    assert_field(start, "bots", "[false,true]");
    assert_contains(field(club_ask(ada.io, "list", "tables"), "tables"), "\"bots\":[false,true]");
    for (const char *const *move = ARGV("b2", "b3", "a2"); *move; move++) {
        club_ask(ada.io, *move, "move");
        next_named(ada.io, "move");
    }
    assert_field(next_named(ada.io, "over"), "winner", "1");
    assert_clean(process_wait(bot));
    json_t *scores = club_ask(ada.io, "scores", "scores");
    ck_assert_str_eq(each(scores, "scores", "name"), "ada");
    ck_assert_str_eq(each(scores, "scores", "losses"), "1");
    assert_lacks(field(event_at(RUN("", "2048").out, 0), "players"), "Robo");
}

TEST(its_scores_stay_off_the_leaderboards_even_when_they_are_rebuilt) {
    process *server = SERVE(NULL);
    outcome run =
        RUN("", "join", process_address(server), "2048", "--bot", FIRST_BOT, "--name", "robo");
    assert_clean(run);
    assert_contains(run.out, "\"result\":\"lost\"");
    stream *fan = club_arrive(server);
    assert_field(club_ask(fan, "scores", "scores"), "scores", "[]");
    assert_field(club_ask(fan, "leaders 2048 today", "leaders"), "leaders", "[]");
    assert_lacks(RUN("", "stats", "--json").out, "robo");
    process_kill(server, SIGTERM);
    SHELL("rm data/parlor/scores.db*");
    fan = club_arrive(SERVE(NULL));
    assert_field(club_ask(fan, "scores", "scores"), "scores", "[]");
    assert_contains(RUN("", "history", "--json").out, "\"bots\":[true]");
}

TEST(a_kept_bot_plays_the_rematch_and_outlasts_a_restart) {
    process *server = SERVE(NULL);
    const char *where = process_address(server);
    process *bot =
        START("join", where, "tictactoe", "--keep", "--bot", "echo >>started; " FIRST_BOT);
    guest ada = guest_arrive(server, "ada");
    guest_sit(&ada, textf("join %s", field(next_named(bot->io, "seat"), "table")));
    next_named(ada.io, "move");
    club_ask(ada.io, "resign", "over");
    assert_field(club_ask(ada.io, "new", "start"), "bots", "[false,true]");
    club_ask(ada.io, "b2", "move");
    next_named(ada.io, "move");
    process_kill(server, SIGTERM);
    stream *again = club_arrive(START("serve", "--frontend", "spectator", "--listen", where));
    assert_field(club_ask(again, textf("rejoin %s", ada.token), "state"), "bots", "[false,true]");
    club_ask(again, "c3", "move");
    assert_field(next_named(again, "move"), "move", "b1");
    ck_assert_uint_eq(file_size("started"), 1);
}

TEST(a_bot_says_so_first_and_has_no_account) {
    process *server = SERVE(NULL);
    guest late = guest_arrive(server, "late"), early = guest_arrive(server, "early");
    guest_sit(&late, "new 2048");
    ck_assert_str_eq(club_refusal(late.io, "bot"), "not-allowed");
    ck_assert_str_eq(club_refusal(club_register(server, "ada").io, "bot"), "not-allowed");
    club_ask(early.io, "bot", "ok");
    ck_assert_str_eq(club_refusal(early.io, "register early"), "not-allowed");
    json_t *race = club_ask(early.io, "race 2048", "race");
    ck_assert_str_eq(each(race, "racers", "bot"), "true");
    assert_contains(field(race, "message"), "early (bot)");
}

TEST(a_kept_bot_whose_table_is_lost_opens_another) {
    process *server = SERVE(NULL);
    const char *where = process_address(server);
    process *bot = START("join", where, "tictactoe", "--keep", "--bot", FIRST_BOT);
    stream_finish(bot->io);
    next_named(bot->io, "seats");
    process_kill(server, SIGTERM);
    guest ada = guest_arrive(START("serve", "--frontend", "spectator", "--listen", where), "ada");
    guest_sit(&ada, textf("join %s", field(next_named(bot->io, "seat"), "table")));
    assert_field(next_named(ada.io, "start"), "bots", "[true,false]");
    assert_field(next_named(ada.io, "move"), "move", "a1");
}

TEST(a_kept_bot_that_was_paired_is_paired_again) {
    process *server = SERVE(NULL);
    stream_finish(
        START("join", process_address(server), "tictactoe", "--pair", "--keep", "--bot", FIRST_BOT)
            ->io);
    for (int visit = 0; visit < 2; visit++) {
        stream *person = club_arrive(server);
        assert_contains(field(club_ask(person, "pair tictactoe", "start"), "bots"), "true");
        club_ask(person, "resign", "over");
    }
}
