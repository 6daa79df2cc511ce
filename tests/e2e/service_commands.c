/* Commands that a service adds: it knows who asked, can seat them, is in `help`, and is relayed. */
#include "support/hosting.h"

#include <stdlib.h>

static process *serve_with_matchmaker(void) {
    setenv("PARLOR_PLUGIN_PATH", PARLOR_TEST_PLUGINS, 1);
    process *server = SERVE("--frontend", "matchmaker");
    unsetenv("PARLOR_PLUGIN_PATH");
    return server;
}

TEST(a_service_seats_those_who_ask_unless_they_have_gone) {
    process *server = serve_with_matchmaker();
    guest gone = guest_arrive(server, "gone"), x = guest_arrive(server, "ada");
    guest o = guest_arrive(server, "bob");
    assert_field(stream_ask(gone.io, "meet", "ok"), "message", "gone waits");
    stream_ask(gone.io, "quit", "bye");
    stream_ask(x.io, "meet", "ok");
    assert_field(stream_ask(x.io, "MEET", "ok"), "message", "ada waits");
    assert_field(guest_sit(&o, "meet"), "seat", "1");
    assert_field(next_named(x.io, "start"), "players", "[\"ada\",\"bob\"]");
    stream_expect(o.io, "start");
    guests_play(&x, &o, "1 2");
}

TEST(a_described_command_is_in_help_and_checked_like_any_other) {
    guest g = guest_arrive(serve_with_matchmaker(), "ada");
    json_t *help = stream_ask(g.io, "help", "help");
    assert_contains(field(help, "commands"), "\"meet\"");
    assert_contains(field(help, "message"), "find someone to play");
    ck_assert_str_eq(refusal_of(g.io, "meet now"), "bad-option");
    assert_contains(field(stream_ask(g.io, "meat", "error"), "message"), "did you mean meet?");

    setenv("PARLOR_PLUGIN_PATH", PARLOR_TEST_PLUGINS, 1);
    outcome local = RUN("help\nmeet\n", "--frontend", "matchmaker");
    assert_lacks(field(event_at(local.out, 1), "commands"), "meet");
    assert_field(event_at(local.out, 2), "code", "not-allowed");
}

TEST(a_command_that_only_the_other_host_knows_is_relayed) {
    outcome run = RUN("meet\nnonsense\n", "join", process_address(serve_with_matchmaker()), "2048",
                      "--name", "ada");
    assert_field(event_at(run.out, -2), "message", "ada waits");
    assert_field(event_at(run.out, -1), "code", "unknown-command");
}

TEST(a_plugins_command_goes_before_one_that_parlor_has_gained_since) {
    stream_ask(guest_arrive(serve_with_matchmaker(), "ada").io, "continue", "mine");
}
