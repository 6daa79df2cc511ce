#include "support/gauges.h"

#include "support/figures.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/epoll.h>

double loop_milliseconds(const process *server) {
    return strtod(file_read(textf("/proc/%d/task/%d/schedstat", server->pid, server->pid)), NULL) /
           1e6;
}

double megabytes_of(const process *server, const char *name) {
    return (double)process_figure(server->pid, name) * 1024 / 1e6;
}

size_t descriptors_of(const process *server) {
    return count_of(SHELL(textf("ls /proc/%d/fd", server->pid)).out, "\n");
}

void report_load(void) {
    double load = 0;
    ck_assert_int_eq(getloadavg(&load, 1), 1);
    report("load average", "%.1f\n", load);
}

void report_tail(const char *what, double *samples, size_t count) {
    double middle = median(samples, count);
    report(what, "median %.2f ms, 99th percentile %.1f ms, worst of %zu %.1f ms", middle,
           samples[count * 99 / 100], count, samples[count - 1]);
}

/* epoll_wait alone cannot wait for less than a millisecond. */
size_t poller_wait(int poller, double milliseconds, size_t ready[MOST_READY]) {
    struct timespec pause = {.tv_nsec = (long)(MIN(MAX(milliseconds, 0), 999) * 1e6)};
    ppoll(&(struct pollfd){.fd = poller, .events = POLLIN}, 1, &pause, NULL);
    struct epoll_event events[MOST_READY];
    int count = epoll_wait(poller, events, MOST_READY, 0);
    for (int i = 0; i < count; i++)
        ready[i] = events[i].data.u64;
    return (size_t)MAX(count, 0);
}
