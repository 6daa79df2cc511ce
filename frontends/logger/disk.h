/* The files behind logs. These calls block, and each file is used by one thread at a time.
 *
 * A host may have more open tables than descriptors, so only some files are kept open. It claims
 * its logs by locking one byte for each in a single file, rather than the logs themselves. */
#ifndef LOGGER_DISK_H
#define LOGGER_DISK_H

#include "kit/base/buffer.h"
#include "syncer.h"

#include <stdatomic.h>

typedef struct disk {
    char *folder;  /* for new logs; NULL if the user has no home */
    char *reserve; /* NULL, like `claims_path`, unless this is a host */
    char *claims_path;
    atomic_int claims;       /* its descriptor, or -1 */
    atomic_long spare_files; /* how many more may be kept open */
    mailbox *mail;
    syncer syncer;
} disk;

typedef struct disk_file {
    char *path; /* NULL if the user has no home */
    int fd;     /* -1 while it is not open */
    bool exists;
    bool is_claimed;
    bool may_be_torn;
    bool is_gone; /* it was deleted while it was not open */
} disk_file;

/* Neither touches the disk; but closing waits for the last sync. */
void disk_open(disk *d, const parlor_host *host, mailbox *mail);
void disk_close(disk *d);

/* For a host, when it starts and from time to time, since there may be room again. */
void disk_prepare(disk *d);

/* Takes an existing file. Returns 0, PARLOR_EFULL if another Parlor has it, or PARLOR_EFAIL. */
int disk_claim(disk *d, disk_file *f, bool create, parlor_error *error);

/* Cuts off a torn last line, after keeping a copy. Returns 0 or PARLOR_EFAIL. */
int disk_mend(disk *d, disk_file *f, parlor_error *error);

/* Appends `text`, and consumes as much of them as it has written. What is `vital` may use up the
 * reserve. Returns 0 or PARLOR_EFAIL. */
int disk_write(disk *d, disk_file *f, buffer *text, bool vital, parlor_error *error);

void disk_release(disk *d, disk_file *f);

#endif
