/* Reads a backup, and trusts nothing in it. Each int is 0 or PARLOR_EFAIL. */
#ifndef BACKUP_UNPACKING_H
#define BACKUP_UNPACKING_H

#include "kit/base/common.h"

#include <zlib.h>

/* zlib does the unzipping, because libarchive does not compare gzip's checksum. */
typedef struct unpacking {
    const char *file;
    gzFile zipped;
    struct archive *archive;
    int read_error; /* an errno, or 0 */
    bool is_damaged;
    int64_t time; /* when the backup was made, in Unix milliseconds */
    size_t logs;
    char block[65536];
} unpacking;

/* Reads as far as the manifest, and refuses a foreign or newer file. Close it in any case. */
int unpacking_open(unpacking *u, const char *file, parlor_error *error);

/* Writes the rest into an empty folder, and fails unless all of it is sound. */
int unpack_into(unpacking *u, const char *folder, parlor_error *error);

void unpacking_close(unpacking *u);

#endif
