#include "reserve.h"

#include "kit/base/common.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* A short game needs a block or two, so this is for some hundreds. */
enum { FULL_SIZE = 4 << 20, SHARE_OF_FREE_ROOM = 8 };

void reserve_fill(const char *path) {
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    struct stat file;
    struct statvfs disk;
    if (fd >= 0 && fstat(fd, &file) == 0 && fstatvfs(fd, &disk) == 0) {
        uint64_t room = (uint64_t)disk.f_bavail * disk.f_frsize + (uint64_t)file.st_size;
        off_t wanted = (off_t)MIN(room / SHARE_OF_FREE_ROOM, FULL_SIZE);
        if (wanted > file.st_size)
            posix_fallocate(fd, 0, wanted);
    }
    if (fd >= 0)
        close(fd);
}

bool reserve_release(const char *path, size_t bytes) {
    struct stat file;
    return stat(path, &file) == 0 && file.st_size > 0 &&
           truncate(path, file.st_size - MIN(file.st_size, (off_t)bytes)) == 0;
}
