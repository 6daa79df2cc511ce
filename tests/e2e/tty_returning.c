/* What the terminal shows to someone who comes back: after quitting, a lost link or a move made
 * elsewhere. */
#include "support/club.h"
#include "support/terminal.h"

static terminal *arrive(const process *server) {
    terminal *t = PLAY("join", process_address(server), "--name", "ada");
    await_text(t, "Press f to find an opponent");
    return t;
}

/* The account "ada", whose key this device then has too. */
static account share_account(const process *server) {
    account ada = club_register(server, "ada");
    const char *code = json_text_at(club_ask(ada.io, "link", "link"), "code");
    assert_clean(RUN("", "join", process_address(server), "--login", code, "--name", "ada"));
    return ada;
}

static void restart(const char *where) {
    process_address(START("serve", "--frontend", "spectator", "--listen", where));
}

/* Ada is X in a slow, rated game, which she has stepped away from on her turn. */
static void begin_slow_game(account *ada, account *bob) {
    club_meet(ada, bob, "days=1 rated=on");
    club_play(ada, bob, "5 1");
    club_ask(ada->io, "away", "ok");
}

TEST(a_racer_comes_back_to_their_own_board) {
    process *server = SERVE(NULL);
    share_account(server);
    guest bob = guest_arrive(server, "bob");
    const char *code = json_text_at(stream_ask(bob.io, "race 2048", "race"), "race");
    for (int visit = 0; visit < 3; visit++) {
        terminal *t = visit == 1 ? arrive(server)
                                 : PLAY("join", process_address(server), code, "--name", "ada");
        if (visit == 0) {
            await_text(t, "Waiting for the start");
            stream_say(bob.io, "go");
        } else if (visit == 1) {
            await_text(t, "Your games");
            terminal_type(t, "\r");
        }
        await_text(t, "ada (you)");
        await_text(t, "c standings");
        press_until(t, SCORING_KEYS, "1st of 2");
        await_text(t, "2 bob");
        terminal_quit(t);
    }
}

TEST(a_rematch_that_a_restart_loses_does_not_get_the_last_result) {
    process *server = SERVE(NULL);
    const char *where = process_address(server);
    guest bob = guest_arrive(server, "bob");
    guest_sit(&bob, "new tictactoe vs=human");
    terminal *t = PLAY("join", where, bob.table, "--name", "ada");
    await_text(t, "O: ada (you)");
    stream_say(bob.io, "5");
    await_text(t, "O's turn");
    press_until(t, "1", "X's turn");
    stream_say(bob.io, "resign\nnew");
    await_text(t, "bob asks for a rematch");
    press_until(t, "n", "X: ada (you)");
    process_kill(server, SIGTERM);
    restart(where);
    await_text(t, "The table closed while the link was down");
}

TEST(a_game_that_ends_meanwhile_is_told_in_the_lobby) {
    process *server = SERVE(NULL);
    account ada = share_account(server), bob = club_register(server, "bob");
    begin_slow_game(&ada, &bob);
    terminal *t = arrive(server);
    await_text(t, "your turn");
    stream_say(bob.io, "resign");
    await_text(t, "you won your game of tictactoe against bob: bob resigned");
    await_text(t, "won (+162)");
    await_no_text(t, "Your games");
}

/* Ends such a game while ada is not signed in anywhere. */
static void end_game_unheard(const process *server, account *ada) {
    account bob = club_register(server, "bob");
    begin_slow_game(ada, &bob);
    club_ask(ada->io, "logout", "account");
    club_ask(bob.io, "resign", "ratings");
    club_ask(bob.io, "account", "account");
    club_ask(bob.io, "account", "account"); /* behind the chore that keeps the ending */
}

TEST(a_game_that_has_ended_is_told_at_the_next_board) {
    process *server = SERVE(NULL);
    account ada = share_account(server);
    end_game_unheard(server, &ada);
    terminal *t = PLAY("join", process_address(server), "2048", "--name", "ada");
    await_text(t, "Score 0");
    await_text(t, "you won your game of tictactoe against bob");
    press_until(t, "b", "Ended while you were away");
}

TEST(it_is_told_even_if_the_table_that_was_asked_for_is_not_there) {
    process *server = SERVE(NULL);
    account ada = share_account(server);
    end_game_unheard(server, &ada);
    terminal *t = PLAY("join", process_address(server), "ZZZZ", "--name", "ada");
    ck_assert_int_eq(terminal_wait(t), 1);
    await_text(t, "against bob is over: you won");
}

TEST(a_new_device_is_told_of_it_in_plain_lines_too) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "ada");
    const char *code = json_text_at(club_ask(ada.io, "link", "link"), "code");
    end_game_unheard(server, &ada);
    process *p = START("join", process_address(server), "--login", code, "--frontend", "plain");
    assert_contains(stream_until(p->io, "is over: you won"), "against bob");
}

TEST(the_lobby_follows_a_move_on_another_device) {
    process *server = SERVE(NULL);
    account ada = share_account(server), bob = club_register(server, "bob");
    begin_slow_game(&ada, &bob);
    terminal *t = arrive(server);
    await_text(t, "your turn");
    club_sit(&ada, textf("join %s", ada.table));
    club_ask(ada.io, "9", "move");
    await_text(t, "their turn");
}

TEST(a_slow_rematch_is_not_another_game) {
    process *server = SERVE(NULL);
    account ada = share_account(server), bob = club_register(server, "bob");
    begin_slow_game(&ada, &bob);
    terminal *t = arrive(server);
    await_text(t, "your turn");
    press_until(t, "\r", "X's turn");
    stream_say(bob.io, "resign\nnew");
    await_text(t, "bob asks for a rematch");
    press_until(t, "n", "X: bob");
    assert_lacks(terminal_text(t), "other game");
}

TEST(a_page_that_was_opened_without_a_link_fills_when_it_is_back) {
    process *server = SERVE(NULL);
    const char *where = process_address(server);
    terminal *t = arrive(server);
    process_kill(server, SIGKILL);
    await_text(t, "Connection lost");
    press_until(t, "4", "link to the host is down");
    restart(where);
    await_text(t, "Everyone gets the same game");
    assert_lacks(terminal_text(t), "link to the host is down");
}
