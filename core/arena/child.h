/* A program that is run by the shell and spoken to in lines. These calls block, and suit any
 * thread. */
#ifndef ARENA_CHILD_H
#define ARENA_CHILD_H

#include "kit/base/lines.h"

#include <stdatomic.h>
#include <sys/types.h>

typedef struct child {
    pid_t pid; /* 0 if it is not running */
    int to;
    int from;
    buffer unsent; /* goes out whenever the child is waited for */
    lines input;
    int complaints; /* its standard error, if that is labelled; else -1 */
    lines complaint;
    const char *label;
} child;

/* In a process group of its own, with `errors` as its standard error. Given a `label`, its lines
 * there come after that, and replace what the terminal has on their row. Returns 0 or PARLOR_EFAIL.
 */
int child_start(child *c, const char *command, int errors, const char *label, parlor_error *error);

/* Sends what fits without waiting. */
void child_send(child *c);

enum { CHILD_IS_LATE = 1 };

static const double CHILD_MOMENT = 0.5; /* seconds */

/* Waits for a line, until `deadline` on uv_hrtime's clock. Returns 0, CHILD_IS_LATE,
 * PARLOR_ECANCELED, or PARLOR_EFAIL with what the child did instead. */
int child_listen(child *c, uint64_t deadline, const atomic_bool *cancelled, line *next,
                 parlor_error *error);

/* Sends the rest, closes its input, lets it exit until `deadline` or for a moment after being
 * cancelled, and kills what is left of its group. Returns whether it went by itself. */
bool child_end(child *c, uint64_t deadline, const atomic_bool *cancelled);

/* As `cancelled`, it gives a child only that moment. */
extern const atomic_bool child_briefly;

/* A deadline for those calls. */
uint64_t deadline_after(double seconds);

#endif
