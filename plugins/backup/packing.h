/* Writes a backup. The databases are copied before the logs, which are the truth: whatever a
 * restored ledger lacks, it finds in them. */
#ifndef BACKUP_PACKING_H
#define BACKUP_PACKING_H

#include <parlor/plugin.h>

/* As parlor_admin's `run`. `file` changes only once the whole backup is on the disk. */
int pack_folder(const char *folder, const char *file, parlor_error *said);

#endif
