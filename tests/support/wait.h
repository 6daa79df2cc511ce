/* Waiting for conditions. The deadline only ends a test that has already gone wrong. */
#ifndef SUPPORT_WAIT_H
#define SUPPORT_WAIT_H

#include "kit/base/common.h"

/* ThreadSanitizer slows a search many times over. */
enum { PATIENCE_MILLISECONDS = PARLOR_TSAN ? 90000 : 15000 };

/* On a clock that never steps. */
double now_milliseconds(void);

/* Pauses briefly, or fails the test if the wait for `what` began too long ago. */
void keep_waiting(double began, const char *what, const char *file, int number);

#define WAIT_UNTIL(condition)                                                                      \
    for (double wait_began = now_milliseconds(); !(condition);)                                    \
    keep_waiting(wait_began, #condition, __FILE__, __LINE__)

#endif
