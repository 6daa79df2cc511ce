#include "ownership.h"

#include "kit/disk/files.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct pairing {
    char wal[IDENTITY_TEXT];
    char file[IDENTITY_TEXT];
} pairing;

/* Inode numbers are used again, so the time of birth goes with them where it is known. */
void file_identity(const char *path, char identity[IDENTITY_TEXT]) {
    struct statx about = {0};
    memset(identity, 0, IDENTITY_TEXT);
    if (statx(AT_FDCWD, path, 0, STATX_INO | STATX_BTIME, &about) == 0)
        print_into(identity, IDENTITY_TEXT, "%llu %lld.%u\n", (unsigned long long)about.stx_ino,
                   (long long)about.stx_btime.tv_sec, about.stx_btime.tv_nsec);
}

static pairing present_pairing(const char *path) {
    pairing now;
    char *wal = str_format("%s-wal", path);
    file_identity(wal, now.wal);
    file_identity(path, now.file);
    free(wal);
    return now;
}

static char *note_path(const char *folder) {
    return str_format("%s/scores.owner", folder);
}

static void remove_beside(const char *path, const char *ending) {
    char *beside = str_format("%s%s", path, ending);
    unlink(beside);
    free(beside);
}

void ownership_check(const char *folder, const char *path) {
    pairing now = present_pairing(path), noted;
    char *note = note_path(folder);
    int fd = *now.wal ? open(note, O_RDONLY | O_CLOEXEC) : -1;
    if (fd >= 0 && read(fd, &noted, sizeof noted) == sizeof noted &&
        memcmp(noted.wal, now.wal, sizeof now.wal) == 0 &&
        memcmp(noted.file, now.file, sizeof now.file) != 0) {
        remove_beside(path, "-shm");
        remove_beside(path, "-wal");
    }
    if (fd >= 0)
        close(fd);
    free(note);
}

void ownership_note(const char *folder, const char *path) {
    pairing now = present_pairing(path);
    char *note = note_path(folder);
    int fd = *now.wal ? open(note, O_WRONLY | O_CREAT | O_CLOEXEC, 0600) : -1;
    if (fd < 0 || write_fully(fd, &now, sizeof now) < 0)
        unlink(note);
    if (fd >= 0)
        close(fd);
    free(note);
}
