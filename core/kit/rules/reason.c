#include "kit/rules/reason.h"

#include <stdarg.h>
#include <stdio.h>

bool reason_give(parlor_reason *r, const char *kind, const char *pattern, ...) {
    PRINT(r->kind, "%s", kind);
    va_list values;
    va_start(values, pattern);
    (void)vsnprintf(r->say, sizeof r->say, pattern, values);
    va_end(values);
    return true;
}
