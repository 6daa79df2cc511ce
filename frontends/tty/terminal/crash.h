/* Gives the terminal back when a fatal signal ends the program. */
#ifndef TTY_CRASH_H
#define TTY_CRASH_H

#include <termios.h>

/* Until crash_disarm, a crash first writes `farewell` to `fd` and sets `modes`. Both are copied. */
void crash_arm(int fd, const struct termios *modes, const char *farewell);
void crash_disarm(void);

#endif
