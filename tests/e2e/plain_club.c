/* A club in typed commands and sentences. */
#include "support/games.h"
#include "support/hosting.h"

static stream *arrive(const process *server) {
    stream *io = START("join", process_address(server), "--frontend", "plain", "--name", "ada")->io;
    assert_contains(stream_until(io, "This is the lobby"), "club, help");
    return io;
}

static const char *ask(stream *io, const char *command, const char *awaited) {
    stream_say(io, command);
    return stream_until(io, awaited);
}

TEST(help_leads_to_the_commands_of_the_club) {
    stream *io = arrive(SERVE(NULL));
    ask(io, "help", "accounts, races");
    ask(io, "club", "register NAME");
    assert_lacks(ask(io, "register ada", "You are ada"), "{");
}

TEST(terms_come_with_the_game_and_clocks_with_its_moves) {
    process *server = SERVE(NULL);
    stream *io = arrive(server);
    guest bob = guest_arrive(server, "bob");
    guest_sit(&bob, "new tictactoe vs=human clock=3+2");
    stream_until(io, textf("New table: %s", bob.table));
    assert_contains(ask(io, textf("join %s", bob.table), "New game of"),
                    "X is bob (guest). O is ada (guest). Terms: 3+2.");
    stream_say(bob.io, "5");
    assert_contains(stream_until(io, "plays b2"), "O's turn. Time: bob 3:00, ada 3:00.");
    ask(io, "clock", "bob 3:00, ada 3:00.");
}

TEST(a_race_is_told_only_when_the_lead_or_the_place_changes) {
    process *server = SERVE_WITH_CLOCK(NULL);
    guest bob = guest_arrive(server, "bob");
    const char *code = json_text_at(stream_ask(bob.io, "race 2048", "race"), "race");
    stream *io = arrive(server);
    ask(io, textf("join %s", code), code);
    stream_say(bob.io, "go");
    next_named(bob.io, "start");
    stream_write(bob.io, circling(20), strlen(circling(20)));
    assert_contains(stream_until(io, "bob leads with"), "You are 2nd of 2.");
    for (int round = 0; round < 3; round++) {
        stream_write(bob.io, circling(4), strlen(circling(4)));
        next_named(bob.io, "standings");
    }
    assert_lacks(ask(io, "standings", "ada"), "leads with");
}

TEST(help_in_the_try_that_counts_is_not_suggested_and_is_asked_about) {
    stream *io = START("--daily", "--frontend", "plain", "--name", "ada")->io;
    assert_lacks(stream_until(io, "Then press Enter"), "hint");
    stream_write(io, circling(4), strlen(circling(4)));
    for (const char *key = "uio"; *key; key++) {
        assert_contains(ask(io, textf("%c", *key), "Type yes or no"), "try practice");
        ask(io, "no", "The game goes on");
    }
}
