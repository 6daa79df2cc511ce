/* The real program, or any other, as a child that dies with the test. */
#ifndef SUPPORT_PROCESS_H
#define SUPPORT_PROCESS_H

#include "support/stream.h"

#include <signal.h>
#include <sys/types.h>

/* In the sandbox: children's standard error, and what sanitizers say of them. */
#define REPORTS_FOLDER ".reports"
enum { SANITIZER_STATUS = 86 };

typedef struct process {
    pid_t pid; /* 0 once it has been waited for */
    stream *io;
    const char *errors_path;
} process;

typedef struct outcome {
    int status; /* 128 + N after signal N */
    const char *out;
    const char *err;
} outcome;

#define ARGV(...) ((const char *const[]){__VA_ARGS__, NULL})

/* START("--seed", "1") starts parlor on pipes; START(NULL) gives it no arguments. */
#define START(...) process_start(ARGV(PARLOR_PROGRAM, __VA_ARGS__))

/* RUN("left\n", "--seed", "1") runs parlor on that input, to its end. */
#define RUN(input, ...) process_run(input, ARGV(PARLOR_PROGRAM, __VA_ARGS__))

/* For redirections and limits: SHELL("exec \"$0\" < /dev/null"), where $0 is parlor. */
#define SHELL(script) process_run("", ARGV("sh", "-c", script, PARLOR_PROGRAM))

NEVER_NULL process *process_start(const char *const *argv);
outcome process_run(const char *input, const char *const *argv);

/* Each waits for the exit: with nothing more done, after closing its input, or after a signal.
 * `out` is what had not been read. */
outcome process_wait(process *child);
outcome process_finish(process *child);
outcome process_kill(process *child, int signal_number);

/* SIGSTOP, and then waits until all its threads have stopped. SIGCONT lets it go on. */
void process_freeze(const process *child);

/* Its standard error so far. */
NEVER_NULL const char *process_errors(const process *child);

/* Waits for a line of standard error with `prefix` in it, and returns the rest of that line. */
NEVER_NULL const char *process_announced(const process *child, const char *prefix);

/* Waits for the spectator's HOST:PORT. */
NEVER_NULL const char *process_address(const process *child);

/* A number from /proc/PID/status, such as "VmRSS". */
long process_figure(pid_t pid, const char *name);

#endif
