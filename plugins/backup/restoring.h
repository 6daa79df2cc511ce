/* Puts a backup in place. It is unpacked into a folder of its own inside the data folder, and only
 * when all of it has proved sound do a few renames exchange it for what was there. */
#ifndef BACKUP_RESTORING_H
#define BACKUP_RESTORING_H

#include <parlor/plugin.h>

/* As parlor_admin's `run`. */
int restore_folder(const char *folder, const char *file, parlor_error *said);

#endif
