/* How the controls follow what the host says. */
#ifndef TTY_HEARING_H
#define TTY_HEARING_H

#include "input/controls.h"

/* Takes the client's events. */
void hearing_take(controls *c, const parlor_event *event);

#endif
