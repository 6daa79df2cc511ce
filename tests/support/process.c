#include "support/test.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void release_process(void *thing) {
    process *child = thing;
    if (child->pid > 0) {
        kill(child->pid, SIGKILL);
        waitpid(child->pid, NULL, 0);
    }
    free(child);
}

static _Noreturn void become(const char *const *argv, int input, int output, int errors) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* Signals that the test or its runner ignores would stay ignored across exec. */
    for (int number = 1; number < SIGSYS; number++)
        signal(number, SIG_DFL);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    execvp(argv[0], (char *const *)argv);
    perror(argv[0]);
    _exit(127);
}

process *process_start(const char *const *argv) {
    char *errors_path = absolute(REPORTS_FOLDER "/stderr-XXXXXX");
    int input[2], output[2], errors = mkostemp(errors_path, O_CLOEXEC | O_APPEND);
    ck_assert(errors >= 0 && pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0);
    pid_t pid = fork();
    if (pid == 0)
        become(argv, input[0], output[1], errors);
    ck_assert_int_gt(pid, 0);
    close(input[0]);
    close(output[1]);
    close(errors);

    process *child = mem_alloc(1, sizeof *child);
    *child = (process){pid, stream_open(output[0], input[1]), errors_path};
    return own(child, release_process);
}

outcome process_run(const char *input, const char *const *argv) {
    process *child = process_start(argv);
    stream_write(child->io, input, strlen(input));
    return process_finish(child);
}

outcome process_wait(process *child) {
    const char *out = stream_rest(child->io);
    int status;
    WAIT_UNTIL(waitpid(child->pid, &status, WNOHANG) == child->pid);
    child->pid = 0;
    stream_close(child->io);
    return (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out,
                     process_errors(child)};
}

outcome process_finish(process *child) {
    stream_finish(child->io);
    return process_wait(child);
}

outcome process_kill(process *child, int signal_number) {
    ck_assert(child->pid > 0 && kill(child->pid, signal_number) == 0);
    return process_wait(child);
}

void process_freeze(const process *child) {
    siginfo_t info;
    ck_assert_int_eq(kill(child->pid, SIGSTOP), 0);
    ck_assert_int_eq(waitid(P_PID, (id_t)child->pid, &info, WSTOPPED), 0);
}

const char *process_errors(const process *child) {
    return file_read(child->errors_path);
}

const char *process_announced(const process *child, const char *prefix) {
    for (double began = now_milliseconds();;) {
        const char *errors = process_errors(child), *found = strstr(errors, prefix);
        if (found && strchr(found, '\n')) {
            found += strlen(prefix);
            return textf("%.*s", (int)strcspn(found, "\n"), found);
        }
        keep_waiting(began, textf("\"%s\" is in: %.2000s", prefix, errors), __FILE__, __LINE__);
    }
}

const char *process_address(const process *child) {
    return process_announced(child, "spectator: listening on ");
}

long process_figure(pid_t pid, const char *name) {
    const char *label = textf("\n%s:", name);
    const char *found = strstr(file_read(textf("/proc/%d/status", pid)), label);
    ck_assert_msg(found, "process %d has no %s", pid, name);
    return strtol(found + strlen(label), NULL, 10);
}
