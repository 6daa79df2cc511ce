#include "socket/upload.h"

#include "kit/base/text.h"
#include "kit/disk/files.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int upload_begin(upload *u, const char *title, uint64_t limit, parlor_error *error) {
    upload_cancel(u);
    *u = (upload){.fd = memfd_create("upload", MFD_CLOEXEC), .limit = limit};
    if (u->fd < 0)
        return FAIL(error, "cannot take the file: %s", strerror(errno));
    buffer safe = {0};
    text_add_safely(&safe, *title ? title : "upload", false);
    PRINT(u->title, "%s", buffer_text(&safe));
    buffer_free(&safe);
    return 0;
}

void upload_add(upload *u, const char *bytes, size_t length) {
    u->size += length;
    if (u->size <= u->limit && !u->failure && write_fully(u->fd, bytes, length) < 0)
        u->failure = errno;
}

int upload_end(upload *u, parlor_error *error) {
    int result = u->fd;
    if (u->size > u->limit) {
        set_error(error,
                  "%s: a page may open up to %" PRIu64 " bytes; `parlor replay` has no limit",
                  u->title, u->limit);
        result = PARLOR_EFULL;
    } else if (u->failure) {
        result = FAIL(error, "%s: %s", u->title, strerror(u->failure));
    } else {
        lseek(u->fd, 0, SEEK_SET);
        u->fd = -1;
    }
    upload_cancel(u);
    return result;
}

void upload_cancel(upload *u) {
    if (u->fd >= 0)
        close(u->fd);
    u->fd = -1;
}
