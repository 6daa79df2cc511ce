/* A host's loop thread never waits for a disk. Without -f, strace sees that thread alone. */
#include "support/games.h"
#include "support/hosting.h"

#include <stdio.h>
#include <stdlib.h>

static bool can_trace(void) {
    outcome probe = process_run("", ARGV("strace", "-o", "/dev/null", "true"));
    ck_assert_msg(probe.status != 127, "%s", probe.err);
    if (probe.status != 0)
        fprintf(stderr, "skipped, as this machine does not allow tracing: %s", probe.err);
    return probe.status == 0;
}

/* Descriptors show as their paths, and data does not show. LeakSanitizer cannot run in a traced
 * process. Standard error is a file. */
static process *serve_traced(void) {
    return process_start(ARGV("env",
                              textf("ASAN_OPTIONS=%s:detect_leaks=0", getenv("ASAN_OPTIONS")),
                              "strace", "-D", "-y", "-s0", "-o", "trace", PARLOR_PROGRAM, "serve",
                              "--frontend", "spectator", "--listen", "0", "--hold", "1"));
}

static const char *file_calls(const char *range) {
    return SHELL(textf("sed -n '%s' trace | grep -E '</|\"/|AT_FDCWD|sync'", range)).out;
}

static void sleep_and_wake(const process *server) {
    guest g = guest_arrive(server, "eve");
    guest_sit(&g, "new 2048");
    stream_expect(g.io, "start");
    make_moves(&(process){.io = g.io}, 8);
    stream_close(g.io);
    process_announced(server, "its game sleeps");
    guest back = guest_arrive(server, "eve");
    guest_sit(&back, textf("rejoin %s", g.token));
    stream_say(back.io, textf("%sresign\nreview", circling(4)));
    next_named(back.io, "review");
    stream_ask(back.io, "scores", "scores");
    stream_ask(back.io, "list", "tables");
    stream_ask(back.io, "games", "games");
    stream_ask(back.io, "help", "help");
    stream_say(back.io, "new tictactoe vs=easy side=o");
    next_named(back.io, "move");
}

TEST(no_command_of_a_guest_touches_a_file) {
    if (!can_trace())
        return;
    process *server = serve_traced();
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1 4 2 5 3");
    next_named(x.io, "over");
    stream_say(x.io, "review");
    next_named(x.io, "review");
    sleep_and_wake(server);
    guest_arrive(server, "last");
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
    WAIT_UNTIL(strstr(file_read("trace"), "+++ exited"));

    assert_contains(file_calls("1,/^accept4/p"), "logger.so");
    assert_contains(file_read("trace"), "\naccept4");
    /* The signal may go to another thread, so it is the last guest who marks the end. */
    long last = strtol(SHELL("grep -n ^accept4 trace | tail -1").out, NULL, 10);
    const char *calls = file_calls(textf("/^accept4/,$p; %ldq", last));
    ck_assert_msg(!*calls, "the loop thread used files:\n%.3000s", calls);
}
