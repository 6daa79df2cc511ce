#include "kit/disk/logfile.h"

#include "kit/base/json.h"
#include "kit/disk/files.h"
#include "kit/disk/logs.h"

#include <errno.h>
#include <fcntl.h>
#include <parlor/service.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static off_t regular_size(int fd) {
    struct stat about;
    return fstat(fd, &about) == 0 && S_ISREG(about.st_mode) ? about.st_size : -1;
}

int logfile_claim(const char *path, bool create, parlor_error *error) {
    /* Non-blocking, or a FIFO without a reader would hang here. */
    int fd =
        open(path, O_WRONLY | O_APPEND | O_CLOEXEC | O_NONBLOCK | (create ? O_CREAT : 0), 0666);
    if (fd < 0) {
        int cause = errno;
        set_error(error, "cannot write the log %s: %s", path, strerror(cause));
        errno = cause;
        return PARLOR_EFAIL;
    }
    fcntl(fd, F_SETFL, O_APPEND);
    if (regular_size(fd) >= 0 && flock(fd, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK) {
        close(fd);
        set_error(error, "the log %s is in use by another Parlor; choose another file", path);
        return PARLOR_EFULL;
    }
    return fd;
}

static int copy_aside(int from, off_t size, const char *to, parlor_error *error) {
    int fd = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    off_t copied = 0;
    while (fd >= 0 && copied < size && sendfile(fd, from, &copied, (size_t)(size - copied)) > 0)
        continue;
    int status =
        copied == size && fsync(fd) == 0
            ? 0
            : FAIL(error, "cannot keep a copy of a torn log as %s: %s", to, strerror(errno));
    if (fd >= 0)
        close(fd);
    if (fd >= 0 && status < 0)
        unlink(to);
    return status;
}

/* Returns how many bytes follow the last newline. They are `torn` if they begin an event without
 * completing it, or are the zeroes that a power cut leaves. */
static size_t measure_tail(int reader, off_t size, bool *torn) {
    size_t wanted = (size_t)MIN(size, PARLOR_MAX_LINE);
    char *end = mem_alloc(wanted + 1, 1);
    ssize_t count = pread(reader, end, wanted, size - (off_t)wanted);
    size_t got = (size_t)MAX(count, 0);
    const char *newline = memrchr(end, '\n', got);
    const char *tail = newline ? newline + 1 : end;
    size_t length = got - (size_t)(tail - end);
    json_t *whole = json_parse(tail, length, 0, NULL);
    *torn = length && !whole && (newline || size <= PARLOR_MAX_LINE) && (*tail == '{' || !*tail);
    json_decref(whole);
    free(end);
    return length;
}

static int cut_off(int fd, int reader, const char *path, off_t size, size_t tail,
                   parlor_error *error) {
    char *copy = damaged_name(path);
    int status = copy_aside(reader, size, copy, error);
    if (status == 0 && ftruncate(fd, size - (off_t)tail) < 0)
        status = FAIL(error, "cannot mend the log %s: %s", path, strerror(errno));
    if (status == 0)
        set_error(error,
                  "the last line of %s was torn and has been cut off; the damaged file is "
                  "kept as %s",
                  path, copy);
    free(copy);
    return status < 0 ? status : 1;
}

static int check_line(const line *l, parlor_error *error) {
    if (l->number == 1 && log_check_encoding(l->text, l->length, error) < 0)
        return PARLOR_EFAIL;
    if (!line_has(l, "\"format\"", 'f'))
        return 0;
    json_t *event = json_parse(l->text, l->length, 0, NULL);
    int status = log_check_format(json_number_at(event, "format"), error);
    json_decref(event);
    return status;
}

int logfile_check_ours(const char *path, parlor_error *error) {
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    lines reader = {.limit = PARLOR_MAX_LINE, .ended = regular_size(fd) <= 0};
    int status = 0;
    while (status == 0 && !reader.ended) {
        char bytes[32768];
        ssize_t count = read(fd, bytes, sizeof bytes);
        lines_add(&reader, bytes, (size_t)MAX(count, 0));
        reader.ended = count <= 0;
        for (line next; status == 0 && lines_next(&reader, &next);)
            if ((status = check_line(&next, error)) < 0)
                log_explain(path, &next, status, error);
    }
    lines_free(&reader);
    if (fd >= 0)
        close(fd);
    return status;
}

int logfile_mend(int fd, const char *path, parlor_error *error) {
    off_t size = regular_size(fd);
    if (size <= 0)
        return 0;
    int reader = open(path, O_RDONLY | O_CLOEXEC);
    if (reader < 0)
        return FAIL(error, "cannot read the log %s: %s", path, strerror(errno));
    bool torn;
    size_t tail = measure_tail(reader, size, &torn);
    int status = 0;
    if (torn)
        status = cut_off(fd, reader, path, size, tail, error);
    else if (tail && write_fully(fd, "\n", 1) < 0)
        status = FAIL(error, "cannot write the log %s: %s", path, strerror(errno));
    close(reader);
    return status;
}

static int rename_without_replacing(const char *from, const char *to) {
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0)
        return 0;
    if (errno != EINVAL && errno != ENOSYS)
        return -1;
    return link(from, to) < 0 ? -1 : unlink(from); /* for file systems such as NFS */
}

int logfile_create(const char *path, const buffer *contents, parlor_error *error) {
    int folder = (int)(strrchr(path, '/') - path);
    char *draft = str_format("%.*s/.draft-XXXXXX", folder, path);
    int fd = mkostemp(draft, O_APPEND | O_CLOEXEC);
    int status = fd;
    if (fd >= 0)
        flock(fd, LOCK_EX);
    if (fd < 0 || write_fully(fd, buffer_text(contents), contents->length) < 0 ||
        rename_without_replacing(draft, path) < 0) {
        status = errno == EEXIST ? PARLOR_EFULL : PARLOR_EFAIL;
        set_error(error, "cannot write a log in %.*s: %s", folder, path, strerror(errno));
    }
    if (fd >= 0 && status < 0) {
        unlink(draft);
        close(fd);
    }
    free(draft);
    return status;
}

/* `fd` is for writing only, so the file is opened once more through it. */
static int read_back(int fd, buffer *contents, parlor_error *error) {
    char path[32], bytes[32768];
    PRINT(path, "/proc/self/fd/%d", fd);
    int reader = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t count = -1;
    while (reader >= 0 && (count = read(reader, bytes, sizeof bytes)) > 0)
        buffer_append(contents, bytes, (size_t)count);
    int status = count == 0 ? 0 : FAIL(error, "%s", strerror(errno));
    if (reader >= 0)
        close(reader);
    return status;
}

int logfile_restore(int fd, const char *path, parlor_error *error) {
    if (access(path, F_OK) == 0)
        return FAIL(error, "cannot write the log %s: another file has taken its place", path);
    char *full = str_format("%s%s", strchr(path, '/') ? "" : "./", path);
    char *folder = str_format("%.*s/.", (int)(strrchr(full, '/') - full), full);
    buffer contents = {0};
    int copy = make_folders(folder, error) < 0 || read_back(fd, &contents, error) < 0
                   ? PARLOR_EFAIL
                   : logfile_create(full, &contents, error);
    buffer_free(&contents);
    free(folder);
    free(full);
    return copy >= 0 ? copy : FAIL(error, "the log %s has been deleted: %s", path, error->message);
}
