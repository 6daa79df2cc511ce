/* Each test runs in an empty temporary folder, which is its working folder and its HOME, with
 * XDG_DATA_HOME at ./data and XDG_CONFIG_HOME at ./config. */
#ifndef SUPPORT_SANDBOX_H
#define SUPPORT_SANDBOX_H

#include "kit/base/buffer.h"

#define DATA_FOLDER "data/parlor"
#define LOGS_FOLDER DATA_FOLDER "/logs"
#define CONFIG_FILE "config/parlor/config.ini"

/* For main(). Leaving fails the test if a sanitizer has reported on any of its children. */
void sandboxes_create(void);
void sandboxes_remove(void);
void sandbox_enter(void);
void sandbox_leave(void);

/* Calls `release(thing)` when the test ends, the latest first. Returns `thing`. */
NEVER_NULL void *own(void *thing, void (*release)(void *thing));

/* Empties `b` into a string. */
NEVER_NULL char *own_text(buffer *b);

NEVER_NULL PRINTF_LIKE(1, 2) char *textf(const char *pattern, ...);
NEVER_NULL char *repeated(const char *text, size_t times);
size_t count_of(const char *text, const char *part);

/* Replaces every `old`, of which there must be at least one. */
NEVER_NULL char *replaced(const char *text, const char *old, const char *fresh);

/* Line `number`, from 1, with its newline. */
NEVER_NULL char *line_of(const char *text, size_t number);

NEVER_NULL char *absolute(const char *path);
bool file_exists(const char *path);
size_t file_size(const char *path);
NEVER_NULL char *file_read(const char *path);

/* These make the folders that `path` needs. */
void file_write(const char *path, const char *text);
void file_write_bytes(const char *path, const void *bytes, size_t length);
void file_append(const char *path, const char *text);
void file_copy(const char *from, const char *to);

/* The logs in the data folder. */
size_t log_count(void);
NEVER_NULL char *log_path(size_t index); /* in order of name */
NEVER_NULL char *only_log(void);

#endif
