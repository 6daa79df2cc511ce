/* Terms and clocks in the terminal, and finding an opponent. */
#include "support/hosting.h"
#include "support/terminal.h"

static terminal *arrive(const process *server, const char *name) {
    terminal *t = PLAY("join", process_address(server), "--name", name);
    await_text(t, "Press f to find an opponent");
    return t;
}

static terminal *arrive_with_account(const process *server, const char *name) {
    terminal *t = arrive(server, name);
    press_until(t, "7", "Claim the name");
    press_until(t, "\r", "You are signed in");
    press_until(t, "2", "Rated");
    terminal_click(t, "Rated");
    press_until(t, "1", "3+2, rated");
    return t;
}

/* Sorts two who have been paired by the side that they got. */
static void sort_by_side(terminal **x, terminal **o) {
    await_text(*x, "X's turn");
    await_text(*o, "X's turn");
    const char *screen = terminal_text(*x);
    if (strstr(screen, "(you)") < strstr(screen, "O: "))
        return;
    terminal *other = *x;
    *x = *o;
    *o = other;
}

TEST(a_clock_ticks_beside_the_name_until_the_flag_falls) {
    process *server = SERVE_WITH_CLOCK(NULL);
    guest bob = guest_arrive(server, "bob");
    guest_sit(&bob, "new tictactoe vs=human clock=3+0");
    terminal *t = PLAY("join", process_address(server), bob.table, "--name", "ada");
    await_text(t, "X: bob (guest)");
    await_text(t, "3+0");
    ck_assert_uint_eq(count_of(terminal_text(t), "3:00"), 2);
    stream_say(bob.io, "5");
    await_text(t, "O's turn");
    press_until(t, "1", "2:59");
    await_text(t, "2:58");
    assert_contains(terminal_text(t), "3:00");
    let_time_pass(server, 180);
    await_text(t, "You win");
    terminal_quit(t);
}

TEST(two_accounts_find_each_other_and_see_their_ratings_change) {
    process *server = SERVE(NULL);
    terminal *x = arrive_with_account(server, "ada"), *o = arrive_with_account(server, "bob");
    press_until(x, "f", "Waiting for someone who wants Tic-tac-toe, 3+2, rated");
    terminal_type(o, "f");
    sort_by_side(&x, &o);
    await_text(x, "ada 1500?");
    terminal_type(x, "5");
    await_text(o, "O's turn");
    press_until(o, "1", "X's turn");
    press_until(o, "ry", "1662? (+162)");
    await_text(x, "1338? (-162)");
    press_until(x, "b", "[1 Lobby]");
    press_until(x, "6", "Head to head");
    await_text(x, "1 won, 0 drawn, 0 lost");
}

TEST(waiting_can_be_cancelled_and_the_computer_is_one_key_away) {
    process *server = SERVE_WITH_CLOCK(NULL);
    terminal *t = PLAY("join", process_address(server), "tictactoe", "--pair", "--name", "ada");
    await_text(t, "wants Tic-tac-toe");
    press_until(t, "\033", "Press f to find an opponent");
    press_until(t, "f", "You have waited");
    let_time_pass(server, 16);
    await_text(t, "Play the computer instead");
    press_until(t, "\r", "(CPU)");
    terminal_quit(t);
}

TEST(the_game_that_was_looked_for_is_remembered) {
    process *server = SERVE(NULL);
    terminal *t = arrive(server, "ada");
    press_until(t, "2", "Clock");
    terminal_click(t, "Clock");
    press_until(t, "f", "wants Tic-tac-toe, 5+0.");
    terminal_quit(t);
    await_text(arrive(server, "ada"), "find an opponent: Tic-tac-toe, 5+0.");
}

TEST(a_slow_game_waits_in_the_lobby_and_tells_of_its_turn) {
    process *server = SERVE(NULL);
    terminal *t = arrive_with_account(server, "ada");
    press_until(t, "2", "Open a table for a friend");
    terminal_click(t, "Days");
    await_text(t, "1 ›");
    terminal_click(t, "Open a table for a friend");
    await_text(t, "1 day a move, rated");
    guest bob = guest_arrive(server, "bob");
    stream_ask(bob.io, "register bob", "account");
    guest_sit(&bob, textf("join %s", terminal_word_after(t, "Table ")));
    await_text(t, "X's turn");
    press_until(t, "5", "O's turn");
    press_until(t, "b", "their turn");
    stream_say(bob.io, "1");
    await_text(t, "your turn, 23 hours left");
    press_until(t, "\r", "X's turn");
    terminal_quit(t);
}

TEST(the_menu_offers_terms_between_people_only) {
    terminal *t = arrive(SERVE(NULL), "ada");
    press_until(t, "m", "Private");
    assert_lacks(terminal_text(t), "Clock");
    terminal_click(t, "Private");
    await_text(t, "only its code leads there");
    terminal_click(t, "Start this game");
    await_text(t, "Score 0");
    await_text(t, "Private");
    terminal_quit(t);
}
