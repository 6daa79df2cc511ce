/* What the program has to tell its user or its operator. None of it waits for a reader. */
#ifndef HOST_NOTICES_H
#define HOST_NOTICES_H

#include "host/loop/core.h"

/* A warning or an address, told at the next turn unless the same has been told of late. */
void notice_add(core *c, parlor_event_type type, const char *text);

/* A warning after which the exit status will be 1. */
void notice_failure(core *c, const char *text);

/* The same for trouble that frontends already show: it only goes to standard error. */
void notice_print_failure(core *c, const char *text);

/* When serving: a dated line on standard error about something notable. */
PRINTF_LIKE(2, 3) void notice_report(core *c, const char *pattern, ...);

/* Delivers the notices that have come up; and at the very end, those that a screen had hidden. */
void notices_tell(core *c);
void notices_close(core *c);

/* For where no loop runs: prints "parlor: TEXT" as one harmless line on standard error. */
void complain(const char *text);

#endif
