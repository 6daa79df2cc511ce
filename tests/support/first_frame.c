#include "support/first_frame.h"

#include "support/test.h"

#include <poll.h>

visit visit_terminal(const char *const *argv) {
    double began = now_milliseconds();
    terminal *t = terminal_start("xterm-256color", 80, 24, argv);
    while (terminal_row_of(t, "Playing Game") < 0 && terminal_row_of(t, "Winner") < 0) {
        struct pollfd output = {.fd = t->fd, .events = POLLIN};
        ck_assert(poll(&output, 1, PATIENCE_MILLISECONDS) == 1 && output.revents == POLLIN);
    }
    double shown = now_milliseconds();
    terminal_quit(t);
    return (visit){shown - began, now_milliseconds() - shown};
}
