/* Accounts, leaderboards, profiles and the daily game in the terminal. */
#include "support/games.h"
#include "support/hosting.h"
#include "support/terminal.h"

#include <stdlib.h>

/* Each device has a data folder of its own. */
static terminal *arrive(const process *server, const char *device) {
    setenv("XDG_DATA_HOME", absolute(device), 1);
    terminal *t = PLAY("join", process_address(server), "--name", "ada");
    await_text(t, "Press f to find an opponent");
    return t;
}

static terminal *claim_name(const process *server) {
    terminal *t = arrive(server, "laptop");
    press_until(t, "7", "Claim the name ada");
    press_until(t, "\r", "you have none yet");
    return t;
}

static void sign_in(terminal *t, const char *keys) {
    terminal_type(t, "7");
    terminal_click(t, "Sign in with");
    await_text(t, "enter send");
    terminal_type(t, keys);
    press_until(t, "\r", "You are signed in as ada");
}

TEST(a_code_adds_a_device_which_can_be_revoked) {
    process *server = SERVE(NULL);
    terminal *laptop = claim_name(server), *phone = arrive(server, "phone");
    terminal_click(laptop, "Add a device");
    const char *code = terminal_word_after(laptop, "Code: ");
    await_text(laptop, "█▀▀▀▀▀█");
    sign_in(phone, textf("\033[200~https://example.org/#link=%s\n\033[201~", code));
    press_until(laptop, "\033", "seen ");
    terminal_click(laptop, "seen ");
    await_text(laptop, "Revoke that device");
    terminal_type(laptop, "y");
    await_text(phone, "You play as a guest");
}

TEST(a_taken_name_is_explained_and_can_be_corrected) {
    process *server = SERVE(NULL);
    stream_ask(guest_arrive(server, "bob").io, "register Bob", "account");
    terminal *t = arrive(server, "laptop");
    terminal_type(t, "7");
    terminal_click(t, "Claim another name");
    await_text(t, "enter send");
    press_until(t, "bob\r", "taken");
    press_until(t, "by q\r", "You are signed in as bobby q");
}

TEST(a_recovery_key_is_copied_and_brings_the_account_back) {
    terminal *t = claim_name(SERVE(NULL));
    terminal_click(t, "Make a recovery key");
    await_text(t, "Copy the key");
    terminal_type(t, "\r");
    const char *key = terminal_word_after(t, "clipboard: ");
    assert_contains(buffer_text(&t->output), "\033]52;c;");
    press_until(t, "\033", "you have one");
    terminal_click(t, "Sign out");
    await_text(t, "y/n");
    press_until(t, "y", "You play as a guest");
    sign_in(t, key);
    terminal_click(t, "Delete your account");
    await_text(t, "enter send");
    press_until(t, "ada\r", "You play as a guest");
}

static void play_to_the_end(guest *g) {
    guest_sit(g, "new 2048");
    stream_write(g->io, circling(40), strlen(circling(40)));
    stream_say(g->io, "resign");
    next_named(g->io, "over");
}

TEST(a_leaderboard_leads_to_the_game_its_review_its_player_and_a_race) {
    process *server = SERVE(NULL);
    guest bob = guest_arrive(server, "bob");
    stream_ask(bob.io, "register bob", "account");
    play_to_the_end(&bob);
    terminal *t = arrive(server, "laptop");
    press_until(t, "5", "1  bob");
    press_until(t, "\033[F", "enter replay");
    press_until(t, "\r", "A game by bob");
    press_until(t, "e", "Accuracy");
    press_until(t, "\033", "A game by bob");
    press_until(t, "b", "1  bob");
    terminal_click(t, "bob");
    await_text(t, "Recent games");
    press_until(t, "\033[F", "r race it");
    press_until(t, "r", "(recorded)");
    await_text(t, "Practice");
}

TEST(the_daily_game_ends_with_a_line_to_share) {
    terminal *t = claim_name(SERVE(NULL));
    press_until(t, "4", "Play today's game");
    press_until(t, "\r", "Daily game of 20");
    terminal_type(t, "wasd");
    await_no_text(t, "u undo");
    press_until(t, "b", "Go on with your try");
    press_until(t, "\r", "Daily game of 20");
    press_until(t, "ry", "1st of 1   Streak 1");
    press_until(t, "c", "Copy your result");
    press_until(t, "\r", "Offered to the clipboard");
}

TEST(the_menu_has_the_daily_game_without_a_host) {
    terminal *t = PLAY("--name", "ada");
    await_text(t, "m menu");
    terminal_type(t, "m");
    terminal_click(t, "Daily game");
    await_text(t, "Daily game of 20");
    press_until(t, "i", "Make today's try practice");
    terminal_type(t, "n");
    await_no_text(t, "y/n");
    press_until(t, "wasdc", "the first try counts");
    assert_lacks(terminal_text(t), "Lobby");
    press_until(t, "\033", "Daily game of 20");
    for (const char *key = "uio"; *key; key++) {
        press_until(t, textf("%c", *key), "Make today's try practice");
        terminal_type(t, "n");
        await_no_text(t, "y/n");
    }
    assert_lacks(terminal_text(t), "Practice");
    terminal_quit(t);
}

TEST(the_lobby_outlives_a_restart_of_the_host) {
    process *server = SERVE(NULL);
    const char *where = process_address(server);
    const char *hosts_data = absolute("data");
    terminal *t = claim_name(server);
    process_kill(server, SIGTERM);
    await_text(t, "waiting for it to return");
    press_until(t, "1", "link to the host is down");
    setenv("XDG_DATA_HOME", hosts_data, 1);
    START("serve", "--frontend", "spectator", "--listen", where);
    await_no_text(t, "link to the host is down");
    press_until(t, "6", "ada, here since");
}

TEST(whoever_has_signed_out_is_offered_the_key_that_is_kept) {
    process *server = SERVE(NULL);
    terminal *t = claim_name(server);
    terminal_click(t, "Sign out");
    await_text(t, "y/n");
    press_until(t, "y", "Sign in as ada");
    assert_lacks(terminal_text(t), "Claim the name");
    terminal_quit(t);
    t = PLAY("join", process_address(server));
    await_text(t, "page 7 signs you in");
    press_until(t, "7", "Sign in as ada");
    press_until(t, "\r", "You are signed in as ada");
}
