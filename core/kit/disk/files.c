#include "kit/disk/files.h"

#include "kit/disk/encoding.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { LARGEST_TEXT = 1 << 20 };

int make_folders(const char *path, parlor_error *error) {
    char *partial = str_format("%s/", path);
    int status = 0;
    for (char *slash = strchr(partial + 1, '/'); slash && !status; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial, 0700) < 0 && errno != EEXIST)
            status = FAIL(error, "cannot create %s: %s", partial, strerror(errno));
        *slash = '/';
    }
    free(partial);
    return status;
}

int write_fully(int fd, const void *bytes, size_t length) {
    for (const char *next = bytes; length;) {
        ssize_t written = write(fd, next, length);
        if (written < 0 && errno != EINTR)
            return -1;
        next += MAX(written, 0);
        length -= (size_t)MAX(written, 0);
    }
    return 0;
}

int replace_file(const char *path, const void *bytes, size_t length, parlor_error *error) {
    char *draft = str_format("%s.XXXXXX", path);
    int fd = mkostemp(draft, O_CLOEXEC);
    int status = 0;
    if (fd < 0 || write_fully(fd, bytes, length) < 0 || fsync(fd) < 0 || rename(draft, path) < 0)
        status = FAIL(error, "cannot write %s: %s", path, strerror(errno));
    if (fd >= 0)
        close(fd);
    if (fd >= 0 && status)
        unlink(draft);
    free(draft);
    return status;
}

int replace_file_is_possible(const char *path, parlor_error *error) {
    char *draft = str_format("%s.XXXXXX", path);
    int fd = mkostemp(draft, O_CLOEXEC);
    int status = fd < 0 ? FAIL(error, "cannot write %s: %s", path, strerror(errno)) : 0;
    if (fd >= 0) {
        close(fd);
        unlink(draft);
    }
    free(draft);
    return status;
}

static bool add_as_text(buffer *text, const char *bytes, size_t length) {
    buffer decoded = {0};
    bool is_text =
        encoding_decode(&decoded, bytes, length) && strlen(buffer_text(&decoded)) == decoded.length;
    for (const char *at = buffer_text(&decoded); is_text && *at; at++) {
        if (*at != '\r')
            buffer_append(text, at, 1);
        else if (at[1] != '\n')
            buffer_add(text, "\n");
    }
    buffer_free(&decoded);
    return is_text;
}

int read_text_file(const char *path, buffer *text, parlor_error *error) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    char *bytes = mem_alloc(LARGEST_TEXT + 1, 1);
    size_t length = fread(bytes, 1, LARGEST_TEXT + 1, file);
    int status = 0;
    if (ferror(file))
        status = FAIL(error, "cannot read %s: %s", path, strerror(errno));
    else if (length > LARGEST_TEXT)
        status = FAIL(error, "%s is larger than 1 MiB", path);
    else if (!add_as_text(text, bytes, length))
        status = FAIL(error, "%s is binary data, not UTF-8 or UTF-16 text", path);
    free(bytes);
    fclose(file);
    return status;
}

char *damaged_name(const char *path) {
    char *name = str_format("%s.damaged", path);
    for (int n = 2; access(name, F_OK) == 0; n++) {
        free(name);
        name = str_format("%s.damaged-%d", path, n);
    }
    return name;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const file_entry *)a)->name, ((const file_entry *)b)->name);
}

/* File times are only as fine as the kernel's tick, so names break ties. */
static int newest_first(const void *a, const void *b) {
    int64_t first = ((const file_entry *)a)->modified;
    int64_t second = ((const file_entry *)b)->modified;
    return first == second ? by_name(b, a) : first < second ? 1 : -1;
}

file_list list_files(const char *folder, const char *ending, file_order order) {
    file_list list = {0};
    size_t capacity = 0;
    DIR *directory = opendir(folder);
    if (!directory)
        return list;
    for (struct dirent *entry; (entry = readdir(directory));) {
        struct stat about;
        if (entry->d_name[0] == '.' || !str_ends_with(entry->d_name, ending) ||
            fstatat(dirfd(directory), entry->d_name, &about, 0) < 0 || !S_ISREG(about.st_mode))
            continue;
        char *path = str_format("%s/%s", folder, entry->d_name);
        list.items = mem_grow(list.items, &capacity, list.count, sizeof *list.items);
        list.items[list.count++] = (file_entry){
            path, path + strlen(folder) + 1,
            (int64_t)about.st_mtim.tv_sec * 1000000000 + about.st_mtim.tv_nsec, about.st_size};
    }
    closedir(directory);
    if (list.count)
        qsort(list.items, list.count, sizeof *list.items,
              order == BY_NAME ? by_name : newest_first);
    return list;
}

void file_list_free(file_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].path);
    free(list->items);
    *list = (file_list){0};
}

const char *trouble_in(const parlor_error *error) {
    static const struct {
        int number;
        const char *word;
    } known[] = {{ENOSPC, "full"},     {EDQUOT, "full"},      {EFBIG, "full"},
                 {EROFS, "read-only"}, {EACCES, "read-only"}, {EPERM, "read-only"}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (str_ends_with(error->message, strerror(known[i].number)))
            return known[i].word;
    return "failing";
}

/* SQLite needs some dozens of KiB just to begin a transaction. */
const char *trouble_with_folder(const char *path) {
    enum { LEAST_ROOM = 128 << 10 };
    parlor_error error;
    struct statvfs disk;
    if (!path)
        return "failing";
    if (access(path, F_OK) < 0 && make_folders(path, &error) < 0)
        return trouble_in(&error);
    if (access(path, W_OK | X_OK) < 0 || statvfs(path, &disk) < 0) {
        set_error(&error, "%s", strerror(errno));
        return trouble_in(&error);
    }
    uint64_t room = (uint64_t)(geteuid() ? disk.f_bavail : disk.f_bfree) * disk.f_frsize;
    return (disk.f_blocks && room < LEAST_ROOM) || (disk.f_files && !disk.f_favail) ? "full" : NULL;
}
