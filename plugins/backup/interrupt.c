#include "interrupt.h"

#include "kit/io/handles.h"

#include <signal.h>

static volatile sig_atomic_t has_come;

static void on_signal(int number) {
    has_come = 1;
}

static void handle_with(void (*handler)(int number)) {
    for (int number = 1; number < NSIG; number++)
        if (signal_means_quit(number))
            sigaction(number, &(struct sigaction){.sa_handler = handler}, NULL);
}

void interrupt_catch(void) {
    handle_with(on_signal);
}

void interrupt_release(void) {
    handle_with(SIG_DFL);
}

int interrupt_check(parlor_error *error) {
    return has_come ? FAIL(error, "interrupted; nothing has been changed") : 0;
}
