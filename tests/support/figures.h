/* For benchmarks, which are TESTs that print figures. They fail if the program misbehaves, never
 * because it is slow. */
#ifndef SUPPORT_FIGURES_H
#define SUPPORT_FIGURES_H

#include "kit/base/common.h"

/* That this thread has used. */
double processor_seconds(void);

/* Sorts the samples. */
double median(double *samples, size_t count);

/* Prints one row. */
PRINTF_LIKE(2, 3) void report(const char *what, const char *pattern, ...);

/* Prints the median and the worst. */
void report_milliseconds(const char *what, double *samples, size_t count);

#endif
