#include "arena/child.h"

#include "kit/base/text.h"
#include "kit/disk/files.h"

#include <errno.h>
#include <fcntl.h>
#include <parlor/service.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

enum { GLANCE_MS = 50, MOST_UNREAD = 16 << 20, MOST_LAST_WORDS = 1 << 20 };

const atomic_bool child_briefly = true;

uint64_t deadline_after(double seconds) {
    return uv_hrtime() + (uint64_t)(seconds * 1e9);
}

static int spawn(const char *command, const int standard[3], pid_t *pid) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawn_file_actions_init(&actions);
    for (int fd = 0; fd < 3; fd++)
        posix_spawn_file_actions_adddup2(&actions, standard[fd], fd);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK);
    char *const arguments[] = {"sh", "-c", (char *)command, NULL};
    int failure = posix_spawn(pid, "/bin/sh", &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

int child_start(child *c, const char *command, int errors, const char *label, parlor_error *error) {
    int in[2] = {-1, -1}, out[2] = {-1, -1}, said[2] = {-1, -1};
    pid_t pid = 0;
    int failure = pipe2(in, O_CLOEXEC) < 0 || pipe2(out, O_CLOEXEC) < 0 ||
                          (label && pipe2(said, O_CLOEXEC) < 0)
                      ? errno
                      : spawn(command, (int[]){in[0], out[1], label ? said[1] : errors}, &pid);
    lines fresh = {.limit = PARLOR_MAX_COMMAND};
    *c = (child){failure ? 0 : pid, in[1], out[0], {0}, fresh, said[0], fresh, label};
    close(in[0]);
    close(out[1]);
    close(said[1]);
    if (!failure) {
        fcntl(c->to, F_SETFL, O_NONBLOCK);
        fcntl(c->complaints, F_SETFL, O_NONBLOCK);
        return 0;
    }
    close(c->to);
    close(c->from);
    close(c->complaints);
    return FAIL(error, "cannot start the bot: %s", strerror(failure));
}

static void pass_on_complaints(child *c, bool are_last) {
    char bytes[65536];
    ssize_t count = read(c->complaints, bytes, sizeof bytes);
    lines_add(&c->complaint, bytes, (size_t)MAX(count, 0));
    c->complaint.ended = count == 0 || are_last;
    buffer shown = {0};
    for (line next; lines_next(&c->complaint, &next);) {
        char *text = str_format("%s: %.*s", c->label, (int)next.length, next.text);
        buffer_add(&shown, "\033[K");
        text_add_safely(&shown, text, false);
        buffer_add(&shown, "\n");
        free(text);
    }
    write_fully(STDERR_FILENO, buffer_text(&shown), shown.length);
    buffer_free(&shown);
}

void child_send(child *c) {
    ssize_t sent = c->unsent.length ? write(c->to, buffer_text(&c->unsent), c->unsent.length) : 0;
    if (sent >= 0)
        buffer_consume(&c->unsent, (size_t)sent);
    else if (errno == EPIPE)
        buffer_clear(&c->unsent);
}

/* Waits until there is something to read or room to write. Returns the bytes read. */
static size_t receive(child *c, int milliseconds) {
    struct pollfd ends[] = {{c->input.ended ? -1 : c->from, POLLIN, 0},
                            {c->unsent.length ? c->to : -1, POLLOUT, 0},
                            {c->complaint.ended ? -1 : c->complaints, POLLIN, 0}};
    poll(ends, COUNT_OF(ends), milliseconds);
    if (ends[2].revents)
        pass_on_complaints(c, false);
    if (!ends[0].revents)
        return 0;
    char bytes[4096];
    ssize_t count = read(c->from, bytes, sizeof bytes);
    c->input.ended = count <= 0;
    lines_add(&c->input, bytes, (size_t)MAX(count, 0));
    return (size_t)MAX(count, 0);
}

/* Leaves the process unreaped, so that its number still names its group. */
static bool has_exited(const child *c, siginfo_t *how) {
    how->si_pid = 0;
    return waitid(P_PID, (id_t)c->pid, how, WEXITED | WNOHANG | WNOWAIT) < 0 || how->si_pid;
}

static int explain_silence(const child *c, parlor_error *error) {
    siginfo_t how = {0};
    for (uint64_t deadline = deadline_after(CHILD_MOMENT); !has_exited(c, &how); uv_sleep(1))
        if (uv_hrtime() > deadline)
            return FAIL(error, "it closed its output");
    if (how.si_code == CLD_EXITED && (how.si_status == 126 || how.si_status == 127))
        return FAIL(error, "its command could not be run (status %d)", how.si_status);
    if (how.si_code == CLD_EXITED)
        return FAIL(error, "it %s with status %d", how.si_status ? "crashed" : "exited",
                    how.si_status);
    return FAIL(error, "it crashed with signal %d", how.si_status);
}

int child_listen(child *c, uint64_t deadline, const atomic_bool *cancelled, line *next,
                 parlor_error *error) {
    for (;; receive(c, GLANCE_MS)) {
        child_send(c);
        if (atomic_load(cancelled))
            return PARLOR_ECANCELED;
        if (uv_hrtime() > deadline)
            return CHILD_IS_LATE;
        if (c->unsent.length > MOST_UNREAD)
            return FAIL(error, "it does not read its input");
        if (lines_next(&c->input, next))
            return 0;
        if (c->input.ended)
            return explain_silence(c, error);
    }
}

/* What it prints on its way out is read and dropped, as a closed pipe would kill it. */
bool child_end(child *c, uint64_t deadline, const atomic_bool *cancelled) {
    if (!c->pid)
        return true;
    siginfo_t how;
    size_t last_words = 0;
    bool is_gone;
    for (child_send(c); !(is_gone = has_exited(c, &how)); child_send(c)) {
        if (c->to >= 0 && !c->unsent.length) {
            close(c->to);
            c->to = -1;
        }
        if (cancelled && atomic_load(cancelled))
            deadline = MIN(deadline, deadline_after(CHILD_MOMENT));
        if (uv_hrtime() > deadline || last_words > MOST_LAST_WORDS)
            break;
        last_words += receive(c, 1);
    }
    kill(-c->pid, SIGKILL);
    waitpid(c->pid, NULL, 0);
    if (c->label)
        pass_on_complaints(c, true);
    close(c->complaints);
    lines_free(&c->complaint);
    close(c->to);
    close(c->from);
    buffer_free(&c->unsent);
    lines_free(&c->input);
    c->pid = 0;
    return is_gone;
}
