#include "scan/listing.h"

#include "kit/disk/logs.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

int listing_read(listing *l, const char *data_folder, const char *folder, size_t most,
                 const atomic_bool *cancelled, parlor_error *error) {
    *l = (listing){0};
    char *path = log_path_of(data_folder, folder);
    DIR *directory = opendir(path);
    int status = directory || errno == ENOENT || errno == ENOTDIR
                     ? 0
                     : FAIL(error, "cannot read %s: %s", path, strerror(errno));
    for (const struct dirent *e; directory && (e = readdir(directory));) {
        if (l->count == most || atomic_load(cancelled)) {
            l->count = 0;
            break;
        }
        if (e->d_name[0] == '.' || !str_ends_with(e->d_name, LOG_ENDING))
            continue;
        buffer_add(&l->text, folder);
        buffer_add(&l->text, "/");
        buffer_append(&l->text, e->d_name, strlen(e->d_name) + 1);
        l->count++;
    }
    if (directory)
        closedir(directory);
    free(path);
    l->names = mem_alloc(l->count, sizeof *l->names);
    const char *next = buffer_text(&l->text);
    for (size_t i = 0; i < l->count; i++, next += strlen(next) + 1)
        l->names[i] = next;
    return status;
}

/* It first parts the list, as quickselect does, which in a large folder is much less work. */
void listing_sort_from(listing *l, size_t first) {
    const char **names = l->names;
    size_t low = 0;
    for (size_t high = l->count; low < first && first < high;) {
        const char *pivot = names[(low + high) / 2];
        names[(low + high) / 2] = names[low];
        size_t at = low; /* the place that is free, with only earlier names before it */
        for (size_t i = low + 1; i < high; i++)
            if (strcmp(names[i], pivot) < 0) {
                names[at++] = names[i];
                names[i] = names[at];
            }
        names[at] = pivot;
        if (at < first)
            low = at + 1;
        else
            high = at;
    }
    qsort(names + first, l->count - first, sizeof *names, by_name);
}

void listing_free(listing *l) {
    buffer_free(&l->text);
    free(l->names);
}
