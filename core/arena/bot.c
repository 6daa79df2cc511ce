#include "arena/bot.h"

#include <errno.h>
#include <fcntl.h>
#include <parlor/service.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

enum { GRACE_MS = 500, GLANCE_MS = 50, MOST_UNREAD = 16 << 20 };

static int spawn(const char *command, int input, int output, pid_t *pid) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t all;
    sigfillset(&all);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    char *const arguments[] = {"sh", "-c", (char *)command, NULL};
    int failure = posix_spawn(pid, "/bin/sh", &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

int bot_start(bot *b, const char *command, parlor_error *error) {
    int in[2] = {-1, -1};
    int out[2] = {-1, -1};
    pid_t pid = 0;
    int failure = pipe2(in, O_CLOEXEC) < 0 || pipe2(out, O_CLOEXEC) < 0
                      ? errno
                      : spawn(command, in[0], out[1], &pid);
    *b = (bot){failure ? 0 : pid, in[1], out[0], .input = {.limit = PARLOR_MAX_COMMAND}};
    close(in[0]);
    close(out[1]);
    if (!failure) {
        fcntl(b->to, F_SETFL, O_NONBLOCK);
        return 0;
    }
    close(b->to);
    close(b->from);
    return FAIL(error, "cannot start the bot: %s", strerror(failure));
}

void bot_tell(bot *b, json_t *event) {
    json_add_line(&b->unsent, event, 0);
}

static void send_some(bot *b) {
    ssize_t sent = write(b->to, buffer_text(&b->unsent), b->unsent.length);
    if (sent >= 0)
        buffer_consume(&b->unsent, (size_t)sent);
    else if (errno == EPIPE)
        buffer_clear(&b->unsent);
}

/* Leaves the process unreaped, so that its number still names its group. */
static bool await_exit(const bot *b, siginfo_t *how) {
    for (int waited = 0; waited < GRACE_MS; waited++, uv_sleep(1)) {
        how->si_pid = 0;
        if (waitid(P_PID, (id_t)b->pid, how, WEXITED | WNOHANG | WNOWAIT) < 0 || how->si_pid)
            return how->si_pid != 0;
    }
    return false;
}

static int explain_silence(const bot *b, parlor_error *error) {
    siginfo_t how;
    if (!await_exit(b, &how))
        return FAIL(error, "it closed its output");
    if (how.si_code == CLD_EXITED)
        return FAIL(error, "it %s with status %d", how.si_status ? "crashed" : "exited",
                    how.si_status);
    return FAIL(error, "it crashed with signal %d", how.si_status);
}

int bot_listen(bot *b, uint64_t deadline, const atomic_bool *cancelled, line *next,
               parlor_error *error) {
    for (send_some(b);; send_some(b)) {
        if (atomic_load(cancelled))
            return PARLOR_ECANCELED;
        if (uv_hrtime() > deadline)
            return FAIL(error, "it ran out of time (see --timeout; does it flush its output?)");
        if (b->unsent.length > MOST_UNREAD)
            return FAIL(error, "it does not read its input");
        if (lines_next(&b->input, next))
            return 0;
        if (b->input.ended)
            return explain_silence(b, error);
        struct pollfd ends[] = {{b->from, POLLIN, 0}, {b->unsent.length ? b->to : -1, POLLOUT, 0}};
        if (poll(ends, COUNT_OF(ends), GLANCE_MS) <= 0 || !ends[0].revents)
            continue;
        char bytes[4096];
        ssize_t count = read(b->from, bytes, sizeof bytes);
        lines_add(&b->input, bytes, (size_t)MAX(count, 0));
        b->input.ended = count <= 0;
    }
}

void bot_end(bot *b) {
    if (!b->pid)
        return;
    send_some(b);
    close(b->to);
    siginfo_t how;
    await_exit(b, &how);
    kill(-b->pid, SIGKILL);
    waitpid(b->pid, NULL, 0);
    close(b->from);
    buffer_free(&b->unsent);
    lines_free(&b->input);
    b->pid = 0;
}
