#include "kit/disk/claims.h"

#include "kit/base/common.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static struct flock byte_at(off_t start, short kind) {
    return (struct flock){.l_type = kind, .l_whence = SEEK_SET, .l_start = start, .l_len = 1};
}

static bool is_locked(int fd, struct flock bytes) {
    return fcntl(fd, F_OFD_GETLK, &bytes) == 0 && bytes.l_type != F_UNLCK;
}

static struct flock byte_for(const char *name, short kind) {
    uint64_t hash = 0;
    for (const char *c = name; *c; c++)
        hash = split_mix(hash, (uint8_t)*c);
    return byte_at((off_t)(hash >> (66 - 8 * sizeof(off_t))), kind);
}

bool claim_take(int fd, const char *name) {
    struct flock byte = byte_for(name, F_WRLCK);
    return fcntl(fd, F_OFD_SETLK, &byte) == 0 || (errno != EAGAIN && errno != EACCES);
}

void claim_drop(int fd, const char *name) {
    struct flock byte = byte_for(name, F_UNLCK);
    fcntl(fd, F_OFD_SETLK, &byte);
}

bool claim_is_taken(const char *path, const char *name) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return errno == EMFILE || errno == ENFILE; /* there is no telling */
    bool taken = is_locked(fd, byte_for(name, F_WRLCK));
    close(fd);
    return taken;
}

bool claim_is_any_taken(const char *path) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    bool taken = is_locked(fd, (struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET});
    close(fd);
    return taken;
}

int folder_enter(const char *folder, folder_user as) {
    struct flock byte = byte_at(as, F_RDLCK);
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0)
        fcntl(fd, F_OFD_SETLK, &byte);
    return fd;
}

bool folder_has_other(int fd, folder_user user) {
    return is_locked(fd, byte_at(user, F_WRLCK));
}
