/* Turns Ctrl-C and its like into an error, so that unfinished work is cleared away. */
#ifndef BACKUP_INTERRUPT_H
#define BACKUP_INTERRUPT_H

#include <parlor/plugin.h>

void interrupt_catch(void);
void interrupt_release(void);

/* Returns PARLOR_EFAIL once one has come, else 0. */
int interrupt_check(parlor_error *error);

#endif
