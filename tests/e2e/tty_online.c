/* Playing and watching on a host, in the terminal. */
#include "support/hosting.h"
#include "support/terminal.h"

static const char *code_on(terminal *t) {
    await_text(t, "To take the free seat: parlor join");
    return textf("%.4s", strstr(terminal_text(t), "Table ") + strlen("Table "));
}

TEST(two_terminals_play_resign_and_swap_sides) {
    const char *where = process_address(SERVE(NULL));
    terminal *ada = PLAY("join", where, "tictactoe", "--name", "ada");
    terminal *bob = PLAY("join", where, code_on(ada), "--name", "bob");
    await_text(ada, "X: ada (you)");
    await_text(bob, "O: bob (you)");
    terminal_type(bob, "1");
    await_text(bob, "it is the turn of ada");
    terminal_type(ada, "5");
    await_text(bob, "O's turn");
    terminal_type(bob, "1");
    await_text(bob, "X's turn");
    terminal_type(bob, "ry");
    await_text(ada, "X wins: O resigned");
    terminal_type(ada, "n");
    await_text(bob, "ada asks for a rematch; n accepts");
    await_text(ada, "You have asked bob for a rematch");
    terminal_type(bob, "n");
    await_text(bob, "X: bob (you)");
    await_text(bob, "O 1");
    terminal_quit(bob);
    await_text(ada, "bob has dropped out; the seat is held for 5");
    terminal_quit(ada);
}

TEST(the_list_of_tables_is_live_and_leads_to_a_game) {
    process *server = SERVE(NULL);
    terminal *fan = PLAY("watch", process_address(server), "--name", "fan");
    await_text(fan, "No tables yet");
    guest g = guest_arrive(server, "ada");
    guest_sit(&g, "new 2048");
    await_text(fan, g.table);
    terminal_type(fan, "\r");
    await_text(fan, "Watching ada");
    stream_say(g.io, "leave");
    await_text(fan, "No tables yet");
    await_text(fan, "has closed");
    terminal_quit(fan);
}

TEST(a_free_seat_can_be_taken_from_the_list) {
    process *server = SERVE(NULL);
    guest g = guest_arrive(server, "ada");
    guest_sit(&g, "new tictactoe vs=human");
    terminal *fan = PLAY("watch", process_address(server), "--name", "fan");
    await_text(fan, "(free seat)");
    terminal_type(fan, "\r");
    await_text(fan, "O: fan (you)");
    terminal_type(fan, "b");
    await_text(fan, "(free seat)");
    terminal_quit(fan);
}

TEST(a_game_that_has_fallen_asleep_is_one_key_from_going_on) {
    const char *where = process_address(SERVE("--idle-table", "3"));
    terminal *fan = PLAY("watch", where, "--name", "fan");
    await_text(fan, "No tables yet");
    terminal *t = PLAY("join", where, "2048", "--name", "ada");
    await_text(t, "Score 0");
    terminal_type(t, repeated(ARROW_LEFT ARROW_DOWN ARROW_RIGHT ARROW_UP, 3));
    await_text(fan, "ada");
    terminal_type(fan, "\r");
    await_text(fan, "Watching ada");

    await_text(t, "Press c to continue");
    await_text(t, "sleeps");
    await_text(fan, "No tables yet");
    assert_lacks(terminal_text(fan), "c to continue");
    terminal_type(t, "c");
    await_text(t, "Hello, ada!");
    await_text(t, "Score ");
    assert_lacks(terminal_text(t), "Score 0");
    terminal_quit(t);
}

TEST(a_best_score_stays_behind_with_its_game) {
    process *server = SERVE(NULL);
    guest bob = guest_arrive(server, "bob");
    guest_sit(&bob, "new tictactoe vs=human");
    terminal *t = PLAY("join", process_address(server), "2048", "--name", "ada");
    await_text(t, "Best 0");
    press_until(t, "b", "(free seat)");
    press_until(t, "\r", "O: ada (you)");
    stream_say(bob.io, "5");
    await_text(t, "O's turn");
    assert_lacks(terminal_text(t), "Best");
}
