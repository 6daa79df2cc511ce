/* Getting hold of a log file: alone, and with a clean end to append to. These calls block. */
#ifndef KIT_LOGFILE_H
#define KIT_LOGFILE_H

#include "kit/base/buffer.h"

/* Opens a log for appending and locks it against other copies of the program.
 * Returns a descriptor, PARLOR_EFULL if another copy has it, or PARLOR_EFAIL with errno set. */
int logfile_claim(const char *path, bool create, parlor_error *error);

/* Makes the file end in a whole line. A torn one is cut off, after the file has been copied aside.
 * Returns 0; 1 with a warning in `error` if it was torn; or PARLOR_EFAIL. */
int logfile_mend(int fd, const char *path, parlor_error *error);

/* Creates a locked log that holds `contents` from the moment it has its name, so that no crash can
 * leave an empty one. Returns a descriptor, PARLOR_EFULL if the name is taken, or PARLOR_EFAIL. */
int logfile_create(const char *path, const buffer *contents, parlor_error *error);

/* Gives a log that was deleted while open as `fd` its name again, as a locked copy. Returns the
 * copy's descriptor, or PARLOR_EFAIL. */
int logfile_restore(int fd, const char *path, parlor_error *error);

/* Fails for a log that this version must leave alone: one in UTF-16, or with a game in a newer
 * format. Ask this before mending one. */
int logfile_check_ours(const char *path, parlor_error *error);

#endif
