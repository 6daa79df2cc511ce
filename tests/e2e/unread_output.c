/* Standard output that nobody reads holds up neither the watchers nor the way out. */
#include "support/games.h"
#include "support/hardship.h"
#include "support/hosting.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

/* The test's end, and the end that becomes the program's standard output. */
typedef struct channel {
    int reader;
    int writer;
} channel;

static channel open_terminal(void) {
    channel c;
    ck_assert_int_eq(openpty(&c.reader, &c.writer, NULL, NULL, NULL), 0);
    return c;
}

static channel open_pipe(void) {
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    ck_assert_int_gt(fcntl(ends[1], F_SETPIPE_SZ, 4096), 0);
    return (channel){ends[0], ends[1]};
}

static channel open_socket(void) {
    int ends[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    ck_assert_int_eq(setsockopt(ends[1], SOL_SOCKET, SO_SNDBUF, &(int){1}, sizeof(int)), 0);
    return (channel){ends[0], ends[1]};
}

typedef struct setup {
    const char *frontend;
    channel (*open)(void);
    bool foreign; /* as after `su`: the program may write to it, but not open it */
} setup;

static const setup setups[] = {
    {"stdio", open_terminal, false}, {"plain", open_terminal, false},
    {"stdio", open_terminal, true},  {"stdio", open_pipe, false},
    {"stdio", open_pipe, true},      {"stdio", open_socket, false},
};

static bool is_full(channel c) {
    return poll(&(struct pollfd){.fd = c.writer, .events = POLLOUT}, 1, 0) == 0;
}

/* Starts a long game, and waits until the channel takes no more of it. */
static process *start_and_fill(setup s, channel *c) {
    *c = s.open();
    fcntl(c->reader, F_SETFD, FD_CLOEXEC);
    if (s.foreign) {
        ck_assert_int_eq(fchmod(c->writer, 0), 0);
        obey_permissions();
    }
    file_write("moves", circling(1000));
    const char *script = textf("exec \"$0\" --frontend %s,spectator --listen 0 --size 8 --seed 1 "
                               "--log game.jsonl <moves >&%d",
                               s.frontend, c->writer);
    process *player = process_start(ARGV("bash", "-c", script, PARLOR_PROGRAM));
    WAIT_UNTIL(is_full(*c));
    return player;
}

TEST_EACH(watchers_are_answered_and_a_signal_ends_the_run, setups) {
    channel c;
    process *player = start_and_fill(setups[_i], &c);
    stream *watcher = stream_connect(process_address(player), 0);
    stream_say(watcher, "json\nping");
    stream_until(watcher, "\"pong\"");
    ck_assert_msg(!(fcntl(c.writer, F_GETFL) & O_NONBLOCK), "the shared descriptor has changed");
    ck_assert_int_eq(process_kill(player, SIGTERM).status, 0);
    assert_holds("game.jsonl");
}

TEST_EACH(a_reader_that_returns_misses_nothing, setups) {
    channel c;
    process *player = start_and_fill(setups[_i], &c);
    close(c.writer);
    const char *late = stream_rest(stream_open(c.reader, -1));
    ck_assert_int_eq(process_wait(player).status, 0);
    const char *prompt = RUN(circling(1000), "--frontend", setups[_i].frontend, "--size", "8",
                             "--seed", "1", "--no-log", "--no-scores")
                             .out;
    ck_assert_uint_eq(count_of(late, "\n"), count_of(prompt, "\n"));
    if (str_equal(setups[_i].frontend, "stdio"))
        ck_assert(str_equal(story_of(late), story_of(prompt)));
}
