/* The commands with which the pages fetch what they show. */
#include "club/pages.h"

#include "kit/base/text.h"

#include <stdarg.h>
#include <stdio.h>

void club_ask(club *c, const char *pattern, ...) {
    char command[PARLOR_MAX_COMMAND];
    va_list arguments;
    va_start(arguments, pattern);
    (void)vsnprintf(command, sizeof command, pattern, arguments);
    va_end(arguments);
    text_add_safely(&c->questions, command, false);
    buffer_add(&c->questions, "\n");
}
