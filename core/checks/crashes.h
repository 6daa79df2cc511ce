/* Surviving a plugin's crash for long enough to say what led to it. */
#ifndef CHECKS_CRASHES_H
#define CHECKS_CRASHES_H

#include "kit/base/common.h"

/* Returns what `work` does, or PARLOR_EFAIL if it crashes. Only for a program with one thread,
 * which is about to exit in that case. */
int catching_crashes(int (*work)(void *user, parlor_error *error), void *user, parlor_error *error);

#endif
