#include "terminal/crash.h"

#include <signal.h>
#include <string.h>

static const int fatal[] = {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGQUIT};

/* A signal handler gets no argument to carry this in. */
static struct { // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
    output terminal;
    struct termios modes;
    char farewell[256];
    size_t length;
    struct sigaction before[COUNT_OF(fatal)];
} rescue;

void crash_disarm(void) {
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        sigaction(fatal[i], &rescue.before[i], NULL);
}

static bool say_farewell(void) {
    size_t done = 0;
    for (ssize_t sent = 1; sent > 0 && done < rescue.length; done += (size_t)MAX(sent, 0))
        sent = output_write(&rescue.terminal, rescue.farewell + done, rescue.length - done);
    return done == rescue.length;
}

void crash_restore_terminal(void) {
    if (!say_farewell() && tcflush(rescue.terminal.fd, TCOFLUSH) == 0)
        say_farewell();
    tcsetattr(rescue.terminal.fd, TCSANOW, &rescue.modes);
}

/* Async-signal-safe calls only. The signal then goes to whoever had it before. */
static void on_fatal(int number) {
    crash_restore_terminal();
    crash_disarm();
    (void)raise(number);
}

void crash_arm(const output *terminal, const struct termios *modes, const char *farewell) {
    rescue.terminal = *terminal;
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
