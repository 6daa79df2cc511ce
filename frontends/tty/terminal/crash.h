/* Gives the terminal back when a fatal signal ends the program. */
#ifndef TTY_CRASH_H
#define TTY_CRASH_H

#include "kit/io/output.h"

#include <termios.h>

/* Until crash_disarm, a crash first writes `farewell` to `terminal` and sets `modes`. All are
 * copied. */
void crash_arm(const output *terminal, const struct termios *modes, const char *farewell);
void crash_disarm(void);

/* Does the same now, without waiting: if there is no room, unread output makes way. */
void crash_restore_terminal(void);

#endif
