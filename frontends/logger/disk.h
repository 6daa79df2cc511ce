/* The files behind logs. These calls block, and each file is used by one thread at a time.
 *
 * A host may have more open tables than descriptors, so only some files are kept open. It claims
 * its logs by locking one byte for each in a single file, rather than the logs themselves. Games
 * are claimed likewise, by their ids, since a log may have copies. */
#ifndef LOGGER_DISK_H
#define LOGGER_DISK_H

#include "kit/base/buffer.h"
#include "syncer.h"

#include <parlor/table.h>
#include <stdatomic.h>

typedef struct claims_file {
    char *path;    /* NULL if there is none */
    atomic_int fd; /* -1 until it is needed */
} claims_file;

typedef struct disk {
    char *folder;     /* for new logs; NULL if the user has no home */
    char *reserve;    /* NULL unless this is a host */
    claims_file logs; /* a host's only */
    claims_file games;
    atomic_long spare_files; /* how many more may be kept open */
    mailbox *mail;
    syncer syncer;
} disk;

typedef struct disk_file {
    char *path;           /* NULL if the user has no home */
    int fd;               /* -1 while it is not open */
    char game[PARLOR_ID]; /* to be claimed with the next write; or "" */
    char claimed_game[PARLOR_ID];
    bool exists;
    bool had_name; /* it is a regular file that was in a folder when it was opened */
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

/* Takes the file's `game`. Returns false if another Parlor has it. */
bool disk_claim_game(disk *d, disk_file *f);

/* Cuts off a torn last line, after keeping a copy. Returns 0 or PARLOR_EFAIL. */
int disk_mend(disk *d, disk_file *f, parlor_error *error);

/* Appends `text`, and consumes as much of it as it has written. What is `vital` may use up the
 * reserve. A file that has been deleted is first written again. Returns 0 or PARLOR_EFAIL. */
int disk_write(disk *d, disk_file *f, buffer *text, bool vital, parlor_error *error);

void disk_release(disk *d, disk_file *f);

#endif
