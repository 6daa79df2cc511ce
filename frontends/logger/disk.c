#include "disk.h"

#include "kit/disk/claims.h"
#include "kit/disk/files.h"
#include "kit/disk/logfile.h"
#include "kit/disk/logs.h"
#include "reserve.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK = 4096, SHARE_OF_DESCRIPTORS = 8, FEWEST_KEPT_OPEN = 4 };

void disk_open(disk *d, const parlor_host *host, mailbox *mail) {
    *d = (disk){.mail = mail};
    const char *data = host->data_folder;
    if (data) {
        d->folder = log_path_of(data, host->serving ? HOSTED_LOGS : LOCAL_LOGS);
        d->games.path = log_path_of(data, GAME_CLAIMS);
    }
    if (data && host->serving) {
        d->reserve = str_format("%s.reserve", d->folder);
        d->logs.path = str_format("%s.lock", d->folder);
    }
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    atomic_init(&d->logs.fd, -1);
    atomic_init(&d->games.fd, -1);
    atomic_init(&d->spare_files,
                (long)CLAMP(limit.rlim_cur / SHARE_OF_DESCRIPTORS, FEWEST_KEPT_OPEN, 1 << 16));
    syncer_start(&d->syncer, mail);
}

static void close_claims(claims_file *c) {
    if (c->fd >= 0)
        close(c->fd);
    free(c->path);
}

void disk_close(disk *d) {
    syncer_stop(&d->syncer);
    close_claims(&d->logs);
    close_claims(&d->games);
    free(d->folder);
    free(d->reserve);
}

static int descriptor_of(claims_file *c) {
    int none = -1;
    int fd = c->fd < 0 ? open(c->path, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
    if (fd >= 0 && !atomic_compare_exchange_strong(&c->fd, &none, fd))
        close(fd);
    return c->fd;
}

void disk_prepare(disk *d) {
    parlor_error unused;
    if (!d->reserve || make_folders(d->folder, &unused) < 0)
        return;
    descriptor_of(&d->logs);
    descriptor_of(&d->games);
    reserve_fill(d->reserve);
}

/* Returns false only if another process has it. */
static bool claim_log(disk *d, const disk_file *f) {
    return !d->logs.path || claim_take(descriptor_of(&d->logs), strrchr(f->path, '/'));
}

static void drop_game(disk *d, disk_file *f) {
    if (*f->claimed_game)
        claim_drop(d->games.fd, f->claimed_game);
    f->claimed_game[0] = '\0';
}

bool disk_claim_game(disk *d, disk_file *f) {
    if (!d->games.path || str_equal(f->game, f->claimed_game))
        return true;
    drop_game(d, f);
    if (*f->game && !claim_take(descriptor_of(&d->games), f->game))
        return false;
    PRINT(f->claimed_game, "%s", f->game);
    return true;
}

static void note_open(disk *d, disk_file *f, int fd) {
    struct stat about;
    f->had_name = fstat(fd, &about) == 0 && S_ISREG(about.st_mode) && about.st_nlink;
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
    if (d->logs.path && d->spare_files < 0)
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
    if (!(f->is_claimed = claim_log(d, f))) {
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
    f->is_claimed = claim_log(d, f);
    disk_claim_game(d, f);
    int fd = logfile_create(f->path, text, error);
    if (fd < 0)
        return PARLOR_EFAIL;
    note_open(d, f, fd);
    buffer_clear(text);
    syncer_note(&d->syncer, d->folder);
    return 0;
}

/* Else the game would go on into a file that vanishes when it is closed. */
static int restore_if_deleted(disk *d, disk_file *f, parlor_error *error) {
    struct stat about;
    if (!f->had_name || fstat(f->fd, &about) < 0 || about.st_nlink)
        return 0;
    int fd = logfile_restore(f->fd, f->path, error);
    if (fd < 0)
        return PARLOR_EFAIL;
    close_file(d, f);
    note_open(d, f, fd);
    if (d->folder)
        syncer_note(&d->syncer, d->folder);
    set_error(error,
              "the log %s was deleted while its game was in play, and has been written again",
              f->path);
    mailbox_warn(d->mail, error->message);
    return 0;
}

static int append(disk *d, disk_file *f, buffer *text, parlor_error *error) {
    disk_claim_game(d, f);
    if ((f->fd < 0 && open_existing(d, f, false, error) < 0) ||
        restore_if_deleted(d, f, error) < 0 || disk_mend(d, f, error) < 0)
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
    drop_game(d, f);
    if (f->is_claimed && d->logs.path)
        claim_drop(d->logs.fd, strrchr(f->path, '/'));
    free(f->path);
}
