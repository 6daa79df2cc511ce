#include "disk.h"

#include "kit/io/files.h"
#include "kit/io/logfile.h"
#include "kit/io/logs.h"
#include "reserve.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { BLOCK = 4096, SHARE_OF_DESCRIPTORS = 8, FEWEST_KEPT_OPEN = 4 };

void disk_open(disk *d, const parlor_host *host, mailbox *mail) {
    *d = (disk){.mail = mail};
    const char *data = host->data_folder;
    if (data)
        d->folder = log_path_of(data, host->serving ? HOSTED_LOGS : LOCAL_LOGS);
    if (data && host->serving) {
        d->reserve = str_format("%s.reserve", d->folder);
        d->claims_path = str_format("%s.lock", d->folder);
    }
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    atomic_init(&d->claims, -1);
    atomic_init(&d->spare_files,
                (long)CLAMP(limit.rlim_cur / SHARE_OF_DESCRIPTORS, FEWEST_KEPT_OPEN, 1 << 16));
    syncer_start(&d->syncer, mail);
}

void disk_close(disk *d) {
    syncer_stop(&d->syncer);
    if (d->claims >= 0)
        close(d->claims);
    free(d->folder);
    free(d->reserve);
    free(d->claims_path);
}

static int claims_file(disk *d) {
    int none = -1;
    int fd = d->claims < 0 ? open(d->claims_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
    if (fd >= 0 && !atomic_compare_exchange_strong(&d->claims, &none, fd))
        close(fd);
    return d->claims;
}

void disk_prepare(disk *d) {
    parlor_error unused;
    if (!d->reserve || make_folders(d->folder, &unused) < 0)
        return;
    claims_file(d);
    reserve_fill(d->reserve);
}

/* Returns false only if another process has the byte. */
static bool lock_byte(disk *d, const disk_file *f, short kind) {
    uint64_t hash = 0;
    for (const char *c = strrchr(f->path, '/'); d->claims_path && *c; c++)
        hash = split_mix(hash, (uint8_t)*c);
    struct flock byte = {.l_type = kind, .l_whence = SEEK_SET, .l_len = 1};
    byte.l_start = (off_t)(hash >> (66 - 8 * sizeof(off_t)));
    return !d->claims_path || fcntl(claims_file(d), F_OFD_SETLK, &byte) == 0 ||
           (errno != EAGAIN && errno != EACCES);
}

static void note_open(disk *d, disk_file *f, int fd) {
    f->fd = fd;
    f->exists = true;
    d->spare_files--;
}

static void close_file(disk *d, disk_file *f) {
    if (f->fd < 0)
        return;
    close(f->fd);
    f->fd = -1;
    d->spare_files++;
}

static void close_if_short(disk *d, disk_file *f) {
    if (d->claims_path && d->spare_files < 0)
        close_file(d, f);
}

static int open_existing(disk *d, disk_file *f, bool create, parlor_error *error) {
    int fd = logfile_claim(f->path, create, error);
    f->is_gone = fd == PARLOR_EFAIL && errno == ENOENT;
    if (fd >= 0)
        note_open(d, f, fd);
    return MIN(fd, 0);
}

int disk_claim(disk *d, disk_file *f, bool create, parlor_error *error) {
    if (!(f->is_claimed = lock_byte(d, f, F_WRLCK))) {
        set_error(error, "the log %s is in use by another Parlor", f->path);
        return PARLOR_EFULL;
    }
    f->may_be_torn = true;
    int status = open_existing(d, f, create, error);
    close_if_short(d, f);
    return status;
}

int disk_mend(disk *d, disk_file *f, parlor_error *error) {
    int status = f->may_be_torn ? logfile_mend(f->fd, f->path, error) : 0;
    if (status > 0)
        mailbox_warn(d->mail, error->message);
    f->may_be_torn = status < 0;
    return MIN(status, 0);
}

static int create(disk *d, disk_file *f, buffer *text, parlor_error *error) {
    if (!f->path)
        return FAIL(error, "cannot keep a log: neither HOME nor XDG_DATA_HOME is set");
    if (access(d->folder, F_OK) < 0 && make_folders(d->folder, error) < 0)
        return FAIL(error, "cannot keep a log: %s", error->message);
    f->is_claimed = lock_byte(d, f, F_WRLCK);
    int fd = logfile_create(f->path, text, error);
    if (fd < 0)
        return PARLOR_EFAIL;
    note_open(d, f, fd);
    buffer_clear(text);
    syncer_note(&d->syncer, d->folder);
    return 0;
}

static int append(disk *d, disk_file *f, buffer *text, parlor_error *error) {
    if ((f->fd < 0 && open_existing(d, f, false, error) < 0) || disk_mend(d, f, error) < 0)
        return PARLOR_EFAIL;
    while (text->length) {
        ssize_t written = write(f->fd, buffer_text(text), text->length);
        if (written < 0 && errno != EINTR)
            return FAIL(error, "cannot write the log %s: %s", f->path, strerror(errno));
        buffer_consume(text, (size_t)MAX(written, 0));
    }
    return 0;
}

static bool lacks_room(const parlor_error *error) {
    return str_ends_with(error->message, strerror(ENOSPC)) ||
           str_ends_with(error->message, strerror(EDQUOT));
}

/* Another writer may get to the room first, so more is given back each time. */
int disk_write(disk *d, disk_file *f, buffer *text, bool vital, parlor_error *error) {
    int status;
    for (size_t room = text->length + BLOCK;; room *= 2) {
        status = f->exists ? append(d, f, text, error) : create(d, f, text, error);
        if (status == 0 || !vital || !d->reserve || !lacks_room(error) ||
            !reserve_release(d->reserve, room))
            break;
    }
    if (f->exists)
        syncer_note(&d->syncer, f->path);
    close_if_short(d, f);
    return status;
}

void disk_release(disk *d, disk_file *f) {
    close_file(d, f);
    if (f->is_claimed)
        lock_byte(d, f, F_UNLCK);
    free(f->path);
}
