/* Copying the databases while they are in use, and checking a copy. Each int is 0 or
 * PARLOR_EFAIL. */
#ifndef BACKUP_DATABASES_H
#define BACKUP_DATABASES_H

#include "contents.h"

#include <sqlite3.h>

/* Copies those that `folder` has into the folder `to`, as they are at nearly the same moment. It
 * holds no writer up. */
int databases_copy(const char *folder, const char *to, parlor_error *error);

/* Opens the copy in `folder`, which nobody changes; or returns NULL if there is none. */
sqlite3 *database_open_copy(const char *folder, const database_kind *kind);

/* Fails if a copy in `folder` is damaged or from a newer Parlor. The error begins with its name. */
int databases_check(const char *folder, parlor_error *error);

#endif
