/* What becomes of a table whose opener drops out before a second player has come. */
#include "support/hosting.h"

/* Returns someone who watches that table, and has seen its opener go. */
static guest open_and_drop(const process *server, guest *opener, int seconds_held) {
    *opener = guest_arrive(server, "ada");
    guest_sit(opener, "new tictactoe vs=human");
    guest bob = guest_arrive(server, "bob");
    stream_say(bob.io, textf("watch %s", opener->table));
    next_named(bob.io, "seats");
    stream_close(opener->io);
    assert_contains(field(next_named(bob.io, "seats"), "seats"),
                    textf("\"away\",\"seconds\":%d", seconds_held));
    return bob;
}

TEST(the_opener_can_come_back_long_after_the_friend_sat_down) {
    process *server = SERVE_WITH_CLOCK(NULL);
    guest ada, bob = open_and_drop(server, &ada, 900);
    let_time_pass(server, 300);
    stream_say(bob.io, textf("join %s", ada.table));
    next_named(bob.io, "start");
    let_time_pass(server, 300);
    guest back = guest_arrive(server, "ada");
    guest_sit(&back, textf("rejoin %s", ada.token));
    stream_say(back.io, "5");
    next_named(bob.io, "move");
    stream_close(back.io);
    assert_contains(field(next_named(bob.io, "seats"), "seats"), "\"away\",\"seconds\":60");
}

TEST(an_opener_who_never_comes_back_loses_nothing) {
    process *server = SERVE_WITH_CLOCK("--idle-table", "500");
    guest ada, bob = open_and_drop(server, &ada, 500);
    stream_say(bob.io, textf("join %s", ada.table));
    next_named(bob.io, "start");
    let_time_pass(server, 500);
    assert_field(next_named(bob.io, "over"), "result", "abandoned");
}

TEST(a_hold_that_is_given_is_for_the_opener_too) {
    process *server = SERVE_WITH_CLOCK("--hold", "60");
    guest ada, bob = open_and_drop(server, &ada, 60);
    let_time_pass(server, 60);
    next_named(bob.io, "closed");
}
