/* A terminal that nobody reads holds up neither the game, nor its watchers, nor the way out. */
#include "support/games.h"
#include "support/hosting.h"
#include "support/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct stalled {
    terminal *terminal;
    int inside; /* the program's side of it */
    stream *watcher;
} stalled;

static bool has_room(const stalled *s) {
    return poll(&(struct pollfd){.fd = s->inside, .events = POLLOUT}, 1, 0) > 0;
}

/* Returns the event. A move and its undoing never end the game. */
static json_t *move_or_undo(const stalled *s, size_t count) {
    terminal_type(s->terminal, count % 2 ? "u" : ARROW_LEFT);
    return stream_expect(s->watcher, count % 2 ? "undo" : "move");
}

static void stop_reading(const stalled *s) {
    for (size_t count = 0; count % 2 || has_room(s); count++)
        move_or_undo(s, count);
}

/* What Ctrl-S does where flow control is on. */
static void stop_output(const stalled *s) {
    ck_assert_int_eq(tcflow(s->inside, TCOOFF), 0);
}

static void (*const stalls[])(const stalled *) = {stop_reading, stop_output};

/* Leaves the game where it began, but only after far more frames than a terminal holds. */
static stalled play_stalled(void (*stall)(const stalled *)) {
    terminal *t = PLAY("--listen", "0", "--animation", "off", "--board", "8,8,0,0" EMPTY_ROWS);
    await_text(t, "127.0.0.1:");
    await_text(t, "q quit");
    const char *address = strstr(terminal_text(t), "127.0.0.1:");
    address = textf("%.*s", (int)strspn(address, "0123456789.:"), address);
    stalled s = {t, ioctl(t->fd, TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC),
                 stream_connect(address, 0)};
    ck_assert_int_ge(s.inside, 0);
    stream_expect(s.watcher, "state");
    stall(&s);
    for (size_t count = 0; count < 400; count++)
        move_or_undo(&s, count);
    return s;
}

/* Unlike terminal_wait, this does not read meanwhile. */
static bool has_exited(const terminal *t) {
    siginfo_t about = {0};
    return waitid(P_PID, (id_t)t->pid, &about, WEXITED | WNOHANG | WNOWAIT) == 0 && about.si_pid;
}

TEST_EACH(the_game_goes_on_and_the_screen_catches_up, stalls) {
    stalled s = play_stalled(stalls[_i]);
    terminal_type(s.terminal, ARROW_LEFT "?");
    stream_expect(s.watcher, "move");
    ck_assert_int_eq(tcflow(s.inside, TCOON), 0);
    await_text(s.terminal, "Rules and keys");
    terminal_type(s.terminal, "?");
    await_text(s.terminal, "Score 16");
    await_no_text(s.terminal, "Rules and keys");
    terminal_quit(s.terminal);
    ck_assert(terminal_is_restored(s.terminal));
}

static const struct {
    const char *keys;
    int signal;
    int status;
} exits[] = {{"q", 0, 0}, {"", SIGTERM, 0}, {"", SIGABRT, 128 + SIGABRT}};

TEST_EACH(it_ends_unread_and_leaves_the_terminal_as_it_was, exits) {
    terminal *t = play_stalled(stop_reading).terminal;
    terminal_type(t, exits[_i].keys);
    ck_assert_int_eq(kill(t->pid, exits[_i].signal), 0);
    WAIT_UNTIL(has_exited(t));
    ck_assert_int_eq(terminal_wait(t), exits[_i].status);
    WAIT_UNTIL(terminal_is_restored(t));
}

TEST(it_ends_while_output_is_stopped) {
    terminal *t = play_stalled(stop_output).terminal;
    ck_assert_int_eq(kill(t->pid, SIGTERM), 0);
    ck_assert_int_eq(terminal_wait(t), 0);
    struct termios modes;
    ck_assert_int_eq(tcgetattr(t->fd, &modes), 0);
    ck_assert_uint_eq(modes.c_lflag, t->first_modes.c_lflag);
    ck_assert_uint_eq(count_of(file_read(only_log()), "\"undo\""), 200);
}

TEST(control_s_does_not_stop_the_screen) {
    terminal *t = PLAY("--board", "8,8,0,0" EMPTY_ROWS);
    await_text(t, "q quit");
    terminal_type(t, "\023" ARROW_LEFT);
    await_text(t, "Score 16");
    terminal_quit(t);
}

/* This one has no way to clear in a colour, so every cell is written out. */
TEST(a_frame_larger_than_the_terminal_holds_arrives_whole) {
    terminal *t = terminal_start("screen-256color", 1000, 450,
                                 ARGV(PARLOR_PROGRAM, "--size", "8", "--theme", "cream"));
    await_text(t, "q quit");
    ck_assert_uint_gt(t->output.length, 200000);
    terminal_quit(t);
}
