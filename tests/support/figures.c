#include "support/figures.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int ascending(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double median(double *samples, size_t count) {
    qsort(samples, count, sizeof *samples, ascending);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

void report(const char *what, const char *pattern, ...) {
    printf("  %-44s", what);
    va_list arguments;
    va_start(arguments, pattern);
    vprintf(pattern, arguments);
    va_end(arguments);
    putchar('\n');
    fflush(stdout);
}

void report_milliseconds(const char *what, double *samples, size_t count) {
    double middle = median(samples, count);
    report(what, "median %5.1f ms, worst of %zu %5.1f ms", middle, count, samples[count - 1]);
}
