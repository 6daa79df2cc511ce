/* Races in the terminal: against people, and against a recording. */
#include "support/games.h"
#include "support/hosting.h"
#include "support/terminal.h"

static guest enter(const process *server, const char *name, const char *code) {
    guest g = guest_arrive(server, name);
    stream_ask(g.io, textf("join %s", code), "race");
    return g;
}

TEST(a_race_goes_from_its_room_to_its_result_and_a_rematch) {
    process *server = SERVE_WITH_CLOCK(NULL);
    terminal *t = PLAY("join", process_address(server), "--name", "ada");
    await_text(t, "Press f to find an opponent");
    press_until(t, "3", "Open a race");
    press_until(t, "\r", "Racers: 1");
    const char *code = terminal_word_after(t, "Race ");
    await_text(t, textf("parlor join %s %s", process_address(server), code));
    guest bob = enter(server, "bob", code);
    await_text(t, "bob (guest)");
    press_until(t, "\r", "Starting in");
    await_text(t, "ada (you)");
    await_text(t, " left");
    next_named(bob.io, "start");
    stream_write(bob.io, circling(20), strlen(circling(20)));
    await_text(t, "2nd of 2");
    await_text(t, "1 bob");
    let_time_pass(server, 180);
    await_text(t, "bob wins. You are 2nd of 2.");
    press_until(t, "n", "Racers: 1");
    ck_assert_str_ne(terminal_word_after(t, "Race "), code);
    press_until(t, "\033", "[1 Lobby]");
    terminal_quit(t);
}

TEST(a_result_leads_to_each_game_and_back) {
    process *server = SERVE_WITH_CLOCK(NULL);
    guest bob = guest_arrive(server, "bob");
    const char *code = json_text_at(stream_ask(bob.io, "race 2048", "race"), "race");
    terminal *t = PLAY("join", process_address(server), code, "--name", "ada");
    await_text(t, "Waiting for the start");
    stream_say(bob.io, "go");
    await_text(t, "c standings");
    press_until(t, SCORING_KEYS, "1st of 2");
    await_text(t, "2 bob");
    let_time_pass(server, 180);
    await_text(t, "You win!");
    terminal_click(t, "tile ");
    await_text(t, "A game by ada");
    press_until(t, "b", "You win!");
    press_until(t, "\033", "[1 Lobby]");
    terminal_quit(t);
}

TEST(a_watcher_pages_through_the_whole_field) {
    process *server = SERVE(NULL);
    guest opener = guest_arrive(server, "opener");
    const char *code = json_text_at(stream_ask(opener.io, "race 2048", "race"), "race");
    for (int i = 0; i < 13; i++)
        enter(server, textf("racer%d", i), code);
    terminal *t = PLAY("watch", process_address(server), code, "--name", "fan");
    await_text(t, "Racers: 14");
    stream_say(opener.io, "go");
    await_text(t, "Page 1 of 2");
    size_t shown = count_of(terminal_text(t), " racer") + count_of(terminal_text(t), " opener");
    press_until(t, ARROW_RIGHT, "Page 2 of 2");
    shown += count_of(terminal_text(t), " racer") + count_of(terminal_text(t), " opener");
    ck_assert_uint_eq(shown, 14);
    press_until(t, "\033", "[1 Lobby]");
    terminal_quit(t);
}

TEST(a_past_game_is_raced_without_a_host_in_any_window) {
    assert_clean(RUN(textf("%snew\n", circling(30)), "--name", "grace", "--seed", "7"));
    terminal *t = PLAY("--name", "ada");
    await_text(t, "m menu");
    terminal_type(t, "m");
    terminal_click(t, "Past games");
    await_text(t, "r race this game");
    press_until(t, "r", "grace (recorded)");
    press_until(t, "a", "2nd of 2");
    terminal_resize(t, 40, 14);
    await_no_text(t, "grace");
    await_text(t, "2nd of 2");
    terminal_quit(t);
}

TEST(an_open_race_can_be_watched_from_the_list) {
    process *server = SERVE(NULL);
    stream_ask(guest_arrive(server, "bob").io, "race 2048", "race");
    terminal *fan = PLAY("watch", process_address(server), "--name", "fan");
    await_text(fan, "1 racer  watch");
    press_until(fan, "\r", "Enter this race");
    terminal *t = PLAY("join", process_address(server), "--name", "ada");
    await_text(t, "1 racer  join");
    press_until(t, "v", "Enter this race");
    await_text(t, "Racers: 1");
    press_until(t, "\r", "Racers: 2");
}

TEST(a_lone_opener_is_told_of_keys_and_codes_and_not_of_commands) {
    terminal *t = PLAY("join", process_address(SERVE(NULL)), "--name", "ada");
    await_text(t, "Press f to find an opponent");
    press_until(t, "3", "3 (usual)");
    press_until(t, "\r", "Racers: 1");
    press_until(t, "\r", textf("enters with the code %s", terminal_word_after(t, "Race ")));
    assert_lacks(terminal_text(t), "`");
}
