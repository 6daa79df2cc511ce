/* Brings the ledger into line with one folder of logs: those that it has not seen or that have
 * grown are read, and those that have gone are noted. These calls block. */
#ifndef SCORES_FOLDER_H
#define SCORES_FOLDER_H

#include "scan/harvest.h"

/* `folder` is LOCAL_LOGS or HOSTED_LOGS. Each returns as database_transact does. */

/* Only the newest logs, and only if that is quick or the folder has never been looked at. */
int folder_glance(const indexer *x, const char *folder, parlor_error *error);

/* All of them, newest first. */
int folder_index(const indexer *x, const char *folder, parlor_error *error);

/* Notes which of the logs that users have named, outside the data folder, have gone. */
int folder_check_outside(const indexer *x, parlor_error *error);

#endif
