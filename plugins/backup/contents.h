/* What a backup is: a tar file in gzip, whose checksum covers all of it. Its first member is the
 * manifest, and the others are files of the data folder under their own names. */
#ifndef BACKUP_CONTENTS_H
#define BACKUP_CONTENTS_H

#include "kit/base/common.h"

/* JSON with `format`, the `version` of Parlor that wrote it, and its `time`. */
#define MANIFEST "parlor-backup.json"

/* Goes up when an earlier Parlor could no longer restore a backup in full. */
enum { BACKUP_FORMAT = 1 };

typedef struct database_kind {
    const char *name;
    int newest_schema; /* the highest user_version that its plugin opens */
} database_kind;

/* In the order in which they are copied: each may lag behind the last, and catches up with it. */
enum { PROGRESS, ACCOUNTS, LEDGER, DATABASES };
extern const database_kind databases[DATABASES];

enum { LOG_FOLDERS = 2 };
extern const char *const log_folders[LOG_FOLDERS];

/* Whether a file in one of those folders is a log. */
bool is_log_name(const char *name);

/* Whether a file in the data folder holds results that are waiting for the ledger. */
bool is_note_name(const char *name);

/* Whether a path from the data folder is one that a backup holds. None leads out of the folder. */
bool is_backed_up(const char *path);

/* Whether a name in the data folder gives way to a backup, as that of a database's WAL does. */
bool is_replaced(const char *name);

/* Deletes a folder of our own making, and all in it. */
void remove_draft(const char *path);

#endif
