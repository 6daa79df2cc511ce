/* Folders and small files. These calls block. Each int is 0 or PARLOR_EFAIL. */
#ifndef KIT_FILES_H
#define KIT_FILES_H

#include "kit/base/buffer.h"

/* Like `mkdir -p`, for the user alone. */
int make_folders(const char *path, parlor_error *error);

/* Returns 0, or -1 with errno set. */
int write_fully(int fd, const void *bytes, size_t length);

/* Readers see the old contents or the new, never a mix. */
int replace_file(const char *path, const void *bytes, size_t length, parlor_error *error);

/* Tries whether replace_file could work, before long work comes to depend on it. */
int replace_file_is_possible(const char *path, parlor_error *error);

/* Reads up to 1 MiB of text as editors save it (UTF-8 or UTF-16, with a byte-order mark or
 * without, any line ending) and appends it as UTF-8 with plain newlines. */
int read_text_file(const char *path, buffer *text, parlor_error *error);

/* An unused name for keeping a damaged file: PATH.damaged, PATH.damaged-2, ... Free it. */
char *damaged_name(const char *path);

/* Why something cannot be stored, as a word for parlor_health: "full", "read-only" or "failing".
 * The first reads it from an error that ends in the system's own words. The second looks at a
 * folder, which it makes if it is missing, and gives NULL if new files would find room there. */
const char *trouble_in(const parlor_error *error);
const char *trouble_with_folder(const char *path);

typedef struct file_entry {
    char *path;
    const char *name; /* the last part of `path` */
    int64_t modified; /* Unix nanoseconds */
    int64_t size;
} file_entry;

typedef struct file_list {
    file_entry *items;
    size_t count;
} file_list;

typedef enum file_order { BY_NAME, NEWEST_FIRST } file_order;

/* The files in `folder` whose names end in `ending`. A folder that cannot be read has none. */
file_list list_files(const char *folder, const char *ending, file_order order);
void file_list_free(file_list *list);

#endif
