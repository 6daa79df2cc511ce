#include "process.h"

#include "exposition.h"

#include <dirent.h>
#include <sys/resource.h>
#include <uv.h>

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static void expose_descriptors(buffer *out) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        expose(out, "process_max_fds", "gauge", "The most descriptors that may be open.",
               (double)MIN(limit.rlim_cur, UINT32_MAX));
    DIR *folder = opendir("/proc/self/fd");
    if (!folder)
        return;
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    expose(out, "process_open_fds", "gauge", "Open descriptors.", (double)count);
}

void process_expose(buffer *out) {
    struct rusage usage;
    size_t resident;
    if (getrusage(RUSAGE_SELF, &usage) == 0)
        expose(out, "process_cpu_seconds_total", "counter",
               "Processor time, the kernel's included.",
               seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime));
    if (uv_resident_set_memory(&resident) == 0)
        expose(out, "process_resident_memory_bytes", "gauge", "Resident memory.", (double)resident);
    expose_descriptors(out);
}
