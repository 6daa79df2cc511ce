#include "checks/crashes.h"

#include <setjmp.h>
#include <signal.h>
#include <string.h>

static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

static sigjmp_buf way_back;
static volatile sig_atomic_t caught;

static void on_crash(int number) {
    caught = number;
    siglongjmp(way_back, 1);
}

int catching_crashes(int (*work)(void *user, parlor_error *error), void *user,
                     parlor_error *error) {
    static char spare_stack[1 << 16]; /* for a recursion without end */
    stack_t usual_stack;
    struct sigaction usual[COUNT_OF(CRASHES)];
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, &usual_stack);
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++)
        sigaction(CRASHES[i], &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK},
                  &usual[i]);
    volatile int status = PARLOR_EFAIL;
    if (sigsetjmp(way_back, 1) == 0)
        status = work(user, error);
    else
        set_error(error, "it crashed: %s", strsignal(caught));
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++)
        sigaction(CRASHES[i], &usual[i], NULL);
    sigaltstack(&usual_stack, NULL);
    return status;
}
