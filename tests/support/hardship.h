/* Hard conditions for the program, and what it has stored afterwards. */
#ifndef SUPPORT_HARDSHIP_H
#define SUPPORT_HARDSHIP_H

#include "support/test.h"

#include <sys/resource.h>

/* Like START, RUN and SHELL, with 10 s of processor time and 128 MiB of address space. The latter
 * is not capped under sanitizers, which reserve terabytes. */
#define START_CAPPED(...)                                                                          \
    process_start(ARGV("sh", "-c", capped("exec \"$0\" \"$@\""), PARLOR_PROGRAM, __VA_ARGS__))
#define RUN_CAPPED(input, ...)                                                                     \
    process_run(input, ARGV("sh", "-c", capped("exec \"$0\" \"$@\""), PARLOR_PROGRAM, __VA_ARGS__))
#define SHELL_CAPPED(script) SHELL(capped(script))
NEVER_NULL const char *capped(const char *script);

/* Puts the data folder on a small file system that only this test and its children see. Returns
 * false, after a notice, where the machine does not allow that. */
bool small_disk_mount(void);
bool small_disk_mount_sized(int mebibytes);
void small_disk_fill(void);
void small_disk_make_room(void);

/* A running child's writes fail beyond that many bytes of a file; RLIM_INFINITY lifts that. */
void limit_file_size(const process *child, rlim_t bytes);

/* From here on, file permissions bind the test's children even if it runs as root. */
void obey_permissions(void);

/* Takes away the right to write to all of ./data until the test ends. */
void make_data_read_only(void);

/* The names and checksums of the files that a shell pattern finds, in folders too. */
NEVER_NULL const char *fingerprint(const char *pattern);

/* The highest `best` that `parlor scores` gives, or 0. */
int64_t stored_best(void);

/* The whole lines of a file. */
NEVER_NULL const char *whole_lines(const char *path);

int64_t highest_score(const char *events);

#endif
