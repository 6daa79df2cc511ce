/* What the terminal and `plain` tell players of their own side, name and stake. */
#include "support/bots.h"
#include "support/games.h"
#include "support/hosting.h"
#include "support/terminal.h"

#define AGAINST_PERFECT "tictactoe", "--vs", "perfect", "--seed", "1", "--name", "ada"

/* Cells that are taken are refused, and no order of the rest holds a perfect player. */
#define LOSING_MOVES "2\n8\n4\n6\n1\n3\n5\n7\n9\n"

TEST(a_loss_to_the_computer_is_not_celebrated) {
    terminal *t = PLAY(AGAINST_PERFECT, "--board", "O.O/.XX/O.X");
    await_text(t, "X: ada (you)");
    terminal_type(t, "8");
    await_text(t, "You lose. O wins");
    assert_lacks(terminal_text(t), "wins!");
    terminal *lost = PLAY("2048", "--size", "3", "--board", NEARLY_LOST);
    await_text(lost, "q quit");
    terminal_type(lost, ARROW_LEFT);
    await_text(lost, "You have lost");
    ck_assert_uint_eq(terminal_appearance(t, "lose.").ground,
                      terminal_appearance(lost, "moves").ground);
    terminal_quit(t);
    terminal_quit(lost);
}

TEST(plain_says_which_side_is_yours_and_how_it_fared) {
    const char *said = RUN(LOSING_MOVES, "--frontend", "plain", AGAINST_PERFECT).out;
    assert_contains(said, "You are X.\n");
    assert_contains(said, "You lose.\n");
    said = RUN("1\n4\n2\n5\n3\n", "--frontend", "plain", "tictactoe", "--vs", "human").out;
    assert_lacks(said, "You ");
}

TEST(the_greeting_names_who_scores) {
    terminal *t = PLAY("--name", "ada", "--seed", "1");
    await_text(t, "Hello, ada!");
    terminal_type(t, ARROW_LEFT ARROW_UP "m");
    await_text(t, "Rules and keys");
    terminal_type(t, textf("\033[<0;30;%dM", terminal_row_of(t, "Name") + 1));
    await_text(t, "Your name");
    terminal_type(t, "\025eve\r");
    await_text(t, "Rules and keys");
    terminal_type(t, "m");
    await_text(t, "Hello, ada! Next game: eve");
    terminal_type(t, "ny");
    await_text(t, "Hello, eve!");
    terminal_quit(t);
}

static guest opponent_at(const process *server) {
    guest x = guest_arrive(server, repeated("b", 32));
    guest_sit(&x, "new tictactoe vs=human");
    return x;
}

static void open_the_game(guest x) {
    next_named(x.io, "start");
    stream_say(x.io, "1");
}

TEST(q_says_what_quitting_a_hosted_game_costs) {
    process *server = SERVE(NULL);
    guest x = opponent_at(server);
    terminal *t = PLAY("join", process_address(server), x.table, "--name", repeated("a", 32));
    open_the_game(x);
    await_text(t, "O's turn");
    await_text(t, "(you)");
    terminal_type(t, "5");
    await_text(t, "X's turn");
    terminal_type(t, "q");
    await_text(t, "y/n");
    await_text(t, "Quit");
    terminal_type(t, "n");
    await_no_text(t, "y/n");
    terminal_resize(t, 40, 14);
    terminal_type(t, "q");
    await_text(t, "y/n");
    await_text(t, "Quit");
    terminal_type(t, "y");
    ck_assert_int_eq(terminal_wait(t), 0);
}

TEST(so_does_quit_in_plain) {
    process *server = SERVE(NULL);
    guest x = opponent_at(server);
    process *p = START("join", process_address(server), x.table, "--frontend", "plain");
    open_the_game(x);
    stream_until(p->io, "O's turn");
    stream_say(p->io, "5\nquit");
    assert_contains(stream_until(p->io, "Type yes or no."), "Quit");
    stream_say(p->io, "no");
    stream_until(p->io, "The game goes on.");
    stream_say(p->io, "q\nyes");
    ck_assert_int_eq(process_wait(p).status, 0);
}

/* The bot takes b1 and c1 after a1 has gone, and loses to the left column. */
static void beat_the_bot(guest x) {
    next_named(x.io, "start");
    for (const char *const *move = ARGV("a1", "a2"); *move; move++) {
        stream_say(x.io, *move);
        next_named(x.io, "move");
        next_named(x.io, "move");
    }
    stream_say(x.io, "a3");
    assert_field(next_named(x.io, "over"), "winner", "0");
}

TEST(the_loss_of_ones_bot_is_not_ones_own) {
    process *server = SERVE(NULL);
    guest x = opponent_at(server);
    terminal *t = PLAY("join", process_address(server), x.table, "--bot", FIRST_BOT, "--keep");
    beat_the_bot(x);
    await_text(t, "X wins");
    await_text(t, "Your bot plays as");
    assert_lacks(buffer_text(&t->output), "You lose");
}

TEST(nor_is_it_in_plain) {
    process *server = SERVE(NULL);
    guest x = opponent_at(server);
    process *p =
        START("join", process_address(server), x.table, "--bot", FIRST_BOT, "--frontend", "plain");
    beat_the_bot(x);
    const char *said = process_wait(p).out;
    assert_contains(said, "X wins");
    assert_lacks(said, "You are O");
    assert_lacks(said, "You lose");
}

TEST(a_race_names_ones_bot_as_such) {
    process *server = SERVE_WITH_CLOCK(NULL);
    guest bob = guest_arrive(server, "bob");
    const char *code = json_text_at(stream_ask(bob.io, "race 2048", "race"), "race");
    terminal *t =
        PLAY("join", process_address(server), code, "--bot", FIRST_BOT, "--as", "Robo", "--keep");
    await_text(t, "Robo (your bot)");
    stream_say(bob.io, "go");
    await_text(t, "You have lost");
    let_time_pass(server, 180);
    await_text(t, "Your bot wins!");
}
