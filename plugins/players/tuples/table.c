#include "table.h"

#include "kit/base/common.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

void *table_allocate(size_t bytes, parlor_error *error) {
    void *table = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (table == MAP_FAILED) {
        set_error(error, "cannot get %zu MiB of memory: %s", bytes >> 20, strerror(errno));
        return NULL;
    }
    madvise(table, bytes, MADV_HUGEPAGE);
    return table;
}

void *table_map(int fd, size_t bytes, parlor_error *error) {
    void *table = mmap(NULL, bytes, PROT_READ, MAP_SHARED | MAP_POPULATE, fd, 0);
    if (table == MAP_FAILED)
        set_error(error, "%s", strerror(errno));
    return table == MAP_FAILED ? NULL : table;
}

void table_free(void *table, size_t bytes) {
    if (table)
        munmap(table, bytes);
}
