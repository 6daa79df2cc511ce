#include "terminal/crash.h"

#include "kit/base/common.h"
#include "kit/io/files.h"

#include <signal.h>
#include <string.h>

static const int fatal[] = {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGQUIT};

/* A signal handler gets no argument to carry this in. */
static struct { // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
    int fd;
    struct termios modes;
    char farewell[256];
    size_t length;
    struct sigaction before[COUNT_OF(fatal)];
} rescue;

void crash_disarm(void) {
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        sigaction(fatal[i], &rescue.before[i], NULL);
}

/* Async-signal-safe calls only. The signal then goes to whoever had it before. */
static void on_fatal(int number) {
    write_fully(rescue.fd, rescue.farewell, rescue.length);
    tcsetattr(rescue.fd, TCSANOW, &rescue.modes);
    crash_disarm();
    (void)raise(number);
}

void crash_arm(int fd, const struct termios *modes, const char *farewell) {
    rescue.fd = fd;
    rescue.modes = *modes;
    PRINT(rescue.farewell, "%s", farewell);
    rescue.length = strlen(rescue.farewell);

    struct sigaction action = {.sa_handler = on_fatal, .sa_flags = SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        sigaction(fatal[i], NULL, &rescue.before[i]);
        if (rescue.before[i].sa_handler != SIG_IGN)
            sigaction(fatal[i], &action, NULL);
    }
}
