#include "tarball.h"

#include "interrupt.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static int explain(const tarball *t, parlor_error *error) {
    int cause = archive_errno(t->archive);
    return FAIL(error, "cannot write %s: %s", t->title,
                cause > 0 ? strerror(cause) : archive_error_string(t->archive));
}

/* GNU's kind of tar takes names of any length and in any encoding. Light compression leaves the
 * processor to a host that runs meanwhile. */
int tarball_open(tarball *t, const char *path, const char *title, parlor_error *error) {
    *t = (tarball){.title = title, .archive = archive_write_new()};
    t->fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (t->fd < 0)
        return FAIL(error, "cannot write %s: %s", title, strerror(errno));
    bool is_open = archive_write_set_format_gnutar(t->archive) == ARCHIVE_OK &&
                   archive_write_add_filter_gzip(t->archive) == ARCHIVE_OK &&
                   archive_write_set_options(t->archive, "compression-level=3") == ARCHIVE_OK &&
                   archive_write_set_bytes_in_last_block(t->archive, 1) == ARCHIVE_OK &&
                   archive_write_open_fd(t->archive, t->fd) == ARCHIVE_OK;
    return is_open ? 0 : explain(t, error);
}

static int begin_member(tarball *t, const char *name, int64_t size, time_t modified,
                        parlor_error *error) {
    struct archive_entry *entry = archive_entry_new();
    archive_entry_copy_pathname(entry, name);
    archive_entry_set_mode(entry, S_IFREG | 0600);
    archive_entry_set_size(entry, size);
    archive_entry_set_mtime(entry, modified, 0);
    int status = archive_write_header(t->archive, entry) < ARCHIVE_WARN ? explain(t, error) : 0;
    archive_entry_free(entry);
    return status;
}

static int add_bytes(tarball *t, const char *bytes, size_t length, parlor_error *error) {
    return archive_write_data(t->archive, bytes, length) == (la_ssize_t)length
               ? interrupt_check(error)
               : explain(t, error);
}

int tarball_add_text(tarball *t, const char *name, const char *text, parlor_error *error) {
    int status = begin_member(t, name, (int64_t)strlen(text), time(NULL), error);
    return status < 0 ? status : add_bytes(t, text, strlen(text), error);
}

int tarball_add_file(tarball *t, const char *name, int fd, int64_t size, parlor_error *error) {
    struct stat about = {0};
    fstat(fd, &about);
    int status = begin_member(t, name, size, about.st_mtime, error);
    for (int64_t at = 0; at < size && status == 0;) {
        char bytes[65536];
        ssize_t count = pread(fd, bytes, (size_t)MIN(size - at, (int64_t)sizeof bytes), at);
        if (count <= 0)
            return FAIL(error, "cannot read %s: %s", name,
                        count ? strerror(errno) : "it shrank meanwhile; try again");
        status = add_bytes(t, bytes, (size_t)count, error);
        at += count;
    }
    return status;
}

int tarball_close(tarball *t, int status, parlor_error *error) {
    if (status == 0 && archive_write_close(t->archive) != ARCHIVE_OK)
        status = explain(t, error);
    if (status == 0 && fsync(t->fd) < 0)
        status = FAIL(error, "cannot write %s: %s", t->title, strerror(errno));
    archive_write_free(t->archive);
    if (t->fd >= 0)
        close(t->fd);
    return status;
}
