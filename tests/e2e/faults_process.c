/* Closed standard streams, plugins that do not start, and hosts that vanish. */
#include "support/games.h"
#include "support/hardship.h"
#include "support/hosting.h"
#include "support/terminal.h"

#include <stdlib.h>

static const char *const printers[] = {"--seed 1",
                                       "--frontend plain",
                                       "replay game.jsonl --speed max",
                                       "verify game.jsonl",
                                       "review game.jsonl",
                                       "scores",
                                       "plugins",
                                       "arena 2048 --player random --games 1",
                                       "--help",
                                       "--version"};

TEST_EACH(output_that_is_closed_or_full_is_an_error, printers) {
    record_sample();
    assert_refused(SHELL(textf("exec \"$0\" %s >&-", printers[_i])), 1, "standard output");
    assert_refused(SHELL(textf("exec \"$0\" %s >/dev/full", printers[_i])), 1, "No space left");
}

TEST(training_needs_no_output) {
    assert_clean(SHELL("exec \"$0\" train 2048 --player quick --minutes 0.001 >&-"));
    ck_assert(file_exists(DATA_FOLDER "/weights/2048-quick.weights"));
}

TEST(closed_input_is_no_input) {
    outcome run = SHELL("exec \"$0\" <&-");
    assert_clean(run);
    assert_events(run.out, "start");
    assert_refused(SHELL("exec \"$0\" verify - <&-"), 1, "standard input: the file is empty");
}

static const char *const closings[] = {"<moves >&-", "<moves 2>&-", "<moves >&- 2>&-",
                                       "<&- >&- 2>&-"};

/* The torn line and the socket each make for a message, which must not land in a file. */
TEST_EACH(closed_streams_never_lead_into_a_log_or_the_scores, closings) {
    int64_t best = highest_score(RUN(circling(20), "--seed", "1").out);
    file_append(only_log(), "{\"event\":\"mo");
    file_write("moves", circling(20));
    outcome run = SHELL(textf("exec \"$0\" --resume --listen 0 %s", closings[_i]));
    ck_assert_int_eq(run.status, strstr(closings[_i], " >&-") ? 1 : 0);
    assert_holds(only_log());
    ck_assert_int_ge(stored_best(), best);
    ck_assert_int_eq(stored_best(), highest_score(file_read(only_log())));
}

TEST(a_frontend_that_fails_to_start_leaves_the_saved_game) {
    setenv("PARLOR_PLUGIN_PATH", PARLOR_TEST_PLUGINS, 1);
    assert_clean(RUN(circling(20), "--seed", "1"));
    const char *before = fingerprint("data");
    outcome run = RUN("left\n", "--resume", "--frontend", "stdio,spectator,dud", "--listen", "0");
    assert_refused(run, 1, "the lamp is out");
    ck_assert_str_eq(run.out, "");
    assert_refused(RUN("", "replay", "--last", "--frontend", "dud"), 1, "the lamp is out");
    ck_assert_str_eq(fingerprint("data"), before);
    assert_events(RUN("", "--resume").out, "state");
}

TEST(a_frontend_that_fails_to_start_leaves_the_terminal_usable) {
    setenv("PARLOR_PLUGIN_PATH", PARLOR_TEST_PLUGINS, 1);
    terminal *t = PLAY("--frontend", "tty,dud");
    ck_assert_int_eq(terminal_wait(t), 1);
    ck_assert(terminal_is_restored(t));
    assert_contains(terminal_text(t), "the lamp is out");
}

TEST(a_player_that_fails_to_open_is_named) {
    setenv("PARLOR_PLUGIN_PATH", PARLOR_TEST_PLUGINS, 1);
    record_sample();
    const char *cause = "the opening book is lost";
    assert_refused(RUN("hint\n", "--player", "absent"), 1, cause);
    assert_refused(RUN("", "--player", "absent", "--autoplay"), 1, cause);
    assert_refused(RUN("", "review", "game.jsonl", "--player", "absent"), 1, cause);
    assert_refused(RUN("", "arena", "2048", "--player", "absent"), 1, cause);
    assert_refused(RUN("5\n1\n", "tictactoe", "--vs", "absent"), 1, cause);
}

TEST(an_opponent_that_fails_to_open_leaves_the_host_serving) {
    setenv("PARLOR_PLUGIN_PATH", PARLOR_TEST_PLUGINS, 1);
    process *server = SERVE(NULL);
    stream_say(guest_arrive(server, "eve").io, "new tictactoe vs=absent side=o");
    process_announced(server, "the opening book is lost");
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1 4 2 5 3");
    stream_expect(x.io, "over");
}

TEST(a_watcher_says_that_the_host_has_vanished_and_keeps_what_it_saw) {
    process *host = START("--listen", "0");
    stream_expect(host->io, "start");
    process *viewer = START("watch", process_address(host), "--log", "seen.jsonl");
    stream_expect(viewer->io, "state");
    json_t *last = make_moves(host, 5);
    stream_until(viewer->io, "\"seq\":6");
    process_kill(host, SIGKILL);
    assert_contains(process_announced(viewer, "lost the link to "), process_address(host));
    assert_refused(process_kill(viewer, SIGINT), 0, "reconnecting");
    assert_holds("seen.jsonl");
    ck_assert_str_eq(board_of(event_at(file_read("seen.jsonl"), -1)), board_of(last));
}

TEST(a_guest_says_that_the_host_has_vanished_and_that_its_seat_is_gone) {
    process *server = SERVE("--no-log");
    const char *where = process_address(server);
    process *player = START("join", where, "2048");
    next_named(player->io, "start");
    make_moves(player, 3);
    process_kill(server, SIGKILL);
    assert_contains(process_announced(player, "lost the link to "), where);
    START("serve", "--frontend", "spectator", "--listen", where);
    outcome run = process_wait(player);
    ck_assert_int_eq(run.status, 1);
    assert_contains(line_of(run.err, 2), "seat");
}

TEST(the_screen_says_that_the_host_has_vanished_and_can_be_left) {
    process *server = SERVE(NULL);
    terminal *t = PLAY("join", process_address(server), "2048");
    await_text(t, "Score");
    process_kill(server, SIGKILL);
    await_text(t, "reconnecting");
    terminal_type(t, ARROW_LEFT "\003");
    ck_assert_int_eq(terminal_wait(t), 0);
    ck_assert(terminal_is_restored(t));
}

static const char *const visits[][2] = {{"watch", NULL}, {"join", "2048"}};

TEST_EACH(a_host_that_vanishes_before_its_greeting_is_an_error, visits) {
    listener host = listener_open();
    process *visitor = START(visits[_i][0], host.address, visits[_i][1]);
    stream_close(listener_accept(host));
    assert_refused(process_wait(visitor), 1, "closed the connection");
}
