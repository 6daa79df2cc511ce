/* For benchmarks: how long the program takes to show a game on a terminal. */
#ifndef SUPPORT_FIRST_FRAME_H
#define SUPPORT_FIRST_FRAME_H

#include "support/terminal.h"

typedef struct visit {
    double to_frame; /* milliseconds from fork() until the status line shows */
    double to_exit;  /* and from `q` until the process has gone */
} visit;

/* VISIT("--new") starts parlor on a terminal, and quits at the first frame. */
#define VISIT(...) visit_terminal(ARGV(PARLOR_PROGRAM, __VA_ARGS__))
visit visit_terminal(const char *const *argv);

#endif
