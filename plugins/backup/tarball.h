/* A tar file in gzip that is being written. Each int is 0 or PARLOR_EFAIL. */
#ifndef BACKUP_TARBALL_H
#define BACKUP_TARBALL_H

#include "kit/base/common.h"

typedef struct tarball {
    const char *title; /* for errors */
    int fd;
    struct archive *archive;
} tarball;

/* Creates a file for the user alone. It must be closed in any case. */
int tarball_open(tarball *t, const char *path, const char *title, parlor_error *error);

int tarball_add_text(tarball *t, const char *name, const char *text, parlor_error *error);

/* Adds the first `size` bytes of an open file. */
int tarball_add_file(tarball *t, const char *name, int fd, int64_t size, parlor_error *error);

/* Gets it onto the disk, unless `status` says that it has failed. Returns the status then. */
int tarball_close(tarball *t, int status, parlor_error *error);

#endif
