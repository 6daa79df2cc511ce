/* A log of 2048 as other programs would have recorded it. */
#ifndef SUPPORT_RECORDS_H
#define SUPPORT_RECORDS_H

#include "support/test.h"

/* Each move takes `pause` counts at `resolution`. */
NEVER_NULL const char *as_verse(const char *log, int resolution, int pause);
NEVER_NULL const char *as_old_verse(const char *log);

/* Each move takes a second. */
NEVER_NULL const char *as_android(const char *log);

#endif
