#include "kit/logs.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

char *logs_folder(const char *data_folder) {
    return format("%s/logs", data_folder);
}

int log_open(const char *path, parlor_error *error) {
    int fd = same(path, "-") ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                             : open(path, O_RDONLY | O_CLOEXEC);
    return fd >= 0 ? fd : FAIL(error, "%s: %s", log_title(path), strerror(errno));
}

const char *log_title(const char *path) {
    return same(path, "-") ? "standard input" : path;
}

bool log_explain(const char *path, const line *at, int status, parlor_error *error) {
    bool torn = status == PARLOR_ESYNTAX && at->unfinished && at->number > 1;
    set_error(error, "%s:%" PRIu64 ": %s", log_title(path), at->number,
              torn ? "warning: the last line is torn; everything before it is used"
                   : error->message);
    return torn;
}

int log_without_game(const char *path, bool empty, parlor_error *error) {
    return FAIL(error, "%s: %s", log_title(path),
                empty ? "the file is empty" : "not a Parlor log: no line starts a game");
}
