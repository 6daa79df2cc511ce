#include "kit/disk/logs.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

char *logs_folder(const char *data_folder) {
    return log_path_of(data_folder, LOCAL_LOGS);
}

char *log_path_of(const char *data_folder, const char *name) {
    return name[0] == '/' ? str_copy(name) : str_format("%s/%s", data_folder, name);
}

int log_open(const char *path, parlor_error *error) {
    int fd = str_equal(path, "-") ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                  : open(path, O_RDONLY | O_CLOEXEC);
    return fd >= 0 ? fd : FAIL(error, "%s: %s", log_title(path), strerror(errno));
}

const char *log_title(const char *path) {
    return str_equal(path, "-") ? "standard input" : path;
}

/* Whether a line is text that does not even begin as an event does. */
static bool is_other_text(const line *l) {
    for (size_t i = 0; i < l->length; i++)
        if ((unsigned char)l->text[i] < ' ' && l->text[i] != '\t' && l->text[i] != '\r')
            return false;
    return l->length < 2 || memcmp(l->text, "{\"", 2) != 0;
}

bool log_explain(const char *path, const line *at, int status, parlor_error *error) {
    bool torn = status == PARLOR_ESYNTAX && at->unfinished && !at->first;
    bool other_text = status == PARLOR_ESYNTAX && at->first && is_other_text(at);
    if (other_text)
        set_error(error, "%s: not a Parlor log", log_title(path));
    else
        set_error(error, "%s:%" PRIu64 ": %s", log_title(path), at->number,
                  torn ? "warning: the last line is torn; everything before it is used"
                       : error->message);
    return torn;
}

int log_check_encoding(const char *text, size_t length, parlor_error *error) {
    bool marked = length >= 2 && (!memcmp(text, "\xFF\xFE", 2) || !memcmp(text, "\xFE\xFF", 2));
    if (marked || (length >= 4 && (!memcmp(text, "{\0\"\0", 4) || !memcmp(text, "\0{\0\"", 4))))
        return FAIL(error, "the text is UTF-16; convert it with: iconv -f UTF-16 -t UTF-8");
    return 0;
}

int log_check_format(int64_t format, parlor_error *error) {
    if (format <= LOG_FORMAT)
        return 0;
    return FAIL(error, "format %" PRId64 " is newer than this Parlor reads (%d); upgrade Parlor",
                format, LOG_FORMAT);
}

int log_without_game(const char *path, bool empty, parlor_error *error) {
    return FAIL(error, "%s: %s", log_title(path),
                empty ? "the file is empty" : "not a Parlor log: no line starts a game");
}
