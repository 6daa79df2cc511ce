#include "support/test.h"

#include "kit/disk/files.h"
#include "kit/disk/logs.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define ROOT_VARIABLE "PARLOR_SANDBOXES"

typedef struct possession {
    void *thing;
    void (*release)(void *thing);
    struct possession *earlier;
} possession;

/* Check's fixtures take no arguments, and a process runs one test. */
static possession *possessions;

void sandboxes_create(void) {
    const char *temporary = getenv("TMPDIR");
    char *root = str_format("%s/parlor-test-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(root)) {
        perror(root);
        exit(EXIT_FAILURE);
    }
    setenv(ROOT_VARIABLE, root, 1);
    free(root);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *at) {
    return remove(path);
}

void sandboxes_remove(void) {
    const char *root = getenv(ROOT_VARIABLE);
    if (root && nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS) != 0)
        perror(root);
}

void sandbox_enter(void) {
    char *home = textf("%s/XXXXXX", getenv(ROOT_VARIABLE));
    ck_assert(mkdtemp(home) && chdir(home) == 0 && mkdir(REPORTS_FOLDER, 0700) == 0);
    setenv("HOME", home, 1);
    setenv("XDG_DATA_HOME", absolute("data"), 1);
    setenv("XDG_CONFIG_HOME", absolute("config"), 1);
    setenv("LOGNAME", "tester", 1); /* a real one could be a name that a test gives to a guest */
    setenv("LC_ALL", "C.UTF-8", 1);
    unsetenv("PARLOR_PLUGIN_PATH");
    unsetenv("NO_COLOR");
    unsetenv("COLORTERM");
    setenv("PGGSSENCMODE", "disable", 1); /* Kerberos leaks what it notes for a pool's threads */

    const char *options =
        textf("exitcode=%d:log_path=%s", SANITIZER_STATUS, absolute(REPORTS_FOLDER "/sanitizer"));
    setenv("ASAN_OPTIONS", options, 1);
    setenv("TSAN_OPTIONS", options, 1);
    setenv("UBSAN_OPTIONS", textf("%s:print_stacktrace=1", options), 1);
}

static void release_list(void *list) {
    file_list_free(list);
    free(list);
}

static const file_list *files_in(const char *folder, const char *ending) {
    file_list *list = mem_alloc(1, sizeof *list);
    *list = list_files(folder, ending, BY_NAME);
    return own(list, release_list);
}

static void check_reports(void) {
    const file_list *reports = files_in(REPORTS_FOLDER, "");
    for (size_t i = 0; i < reports->count; i++) {
        const char *report = file_read(reports->items[i].path);
        if (strstr(report, "ERROR: AddressSanitizer") || strstr(report, "ERROR: LeakSanitizer") ||
            strstr(report, "ThreadSanitizer:") || strstr(report, "runtime error:"))
            ck_abort_msg("a sanitizer reported on a child:\n%.6000s", report);
    }
}

void sandbox_leave(void) {
    check_reports();
    while (possessions) {
        possession *latest = possessions;
        possessions = latest->earlier;
        latest->release(latest->thing);
        free(latest);
    }
}

void *own(void *thing, void (*release)(void *thing)) {
    possession *latest = mem_alloc(1, sizeof *latest);
    *latest = (possession){thing, release, possessions};
    possessions = latest;
    return thing;
}

char *textf(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *text;
    int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    if (length < 0)
        abort();
    return own(text, free);
}

char *own_text(buffer *b) {
    char *text = own(str_copy(buffer_text(b)), free);
    buffer_free(b);
    return text;
}

char *repeated(const char *text, size_t times) {
    buffer out = {0};
    for (size_t i = 0; i < times; i++)
        buffer_add(&out, text);
    return own_text(&out);
}

/* Unlike strstr under AddressSanitizer, this does not measure the rest of the text every time. */
size_t count_of(const char *text, const char *part) {
    size_t count = 0, length = strlen(part);
    for (; *text; text++)
        count += *text == *part && strncmp(text, part, length) == 0;
    return count;
}

char *replaced(const char *text, const char *old, const char *fresh) {
    assert_contains(text, old);
    buffer out = {0};
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old))
        buffer_print(&out, "%.*s%s", (int)(found - text), text, fresh);
    buffer_add(&out, text);
    return own_text(&out);
}

char *line_of(const char *text, size_t number) {
    ck_assert_uint_ge(count_of(text, "\n"), number);
    while (--number)
        text += strcspn(text, "\n") + 1;
    return textf("%.*s\n", (int)strcspn(text, "\n"), text);
}

char *absolute(const char *path) {
    char *here = own(getcwd(NULL, 0), free);
    return textf("%s/%s", here, path);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

size_t file_size(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        ck_abort_msg("%s: %s", path, strerror(errno));
    return (size_t)status.st_size;
}

char *file_read(const char *path) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        ck_abort_msg("%s: %s", path, strerror(errno));
    buffer contents = {0};
    char chunk[1 << 16];
    for (ssize_t length; (length = read(fd, chunk, sizeof chunk)) > 0;)
        buffer_append(&contents, chunk, (size_t)length);
    close(fd);
    char *bytes = own(mem_alloc(contents.length + 1, 1), free);
    memcpy(bytes, buffer_text(&contents), contents.length);
    buffer_free(&contents);
    return bytes;
}

static void put(const char *path, int mode, const void *bytes, size_t length) {
    const char *slash = strrchr(path, '/');
    parlor_error error;
    if (slash && make_folders(textf("%.*s", (int)(slash - path), path), &error) != 0)
        ck_abort_msg("%s", error.message);
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | mode, 0600);
    if (fd < 0 || write_fully(fd, bytes, length) != 0)
        ck_abort_msg("%s: %s", path, strerror(errno));
    close(fd);
}

void file_write(const char *path, const char *text) {
    put(path, O_TRUNC, text, strlen(text));
}

void file_write_bytes(const char *path, const void *bytes, size_t length) {
    put(path, O_TRUNC, bytes, length);
}

void file_append(const char *path, const char *text) {
    put(path, O_APPEND, text, strlen(text));
}

void file_copy(const char *from, const char *to) {
    put(to, O_TRUNC, file_read(from), file_size(from));
}

size_t log_count(void) {
    return files_in(LOGS_FOLDER, LOG_ENDING)->count;
}

char *log_path(size_t index) {
    const file_list *logs = files_in(LOGS_FOLDER, LOG_ENDING);
    ck_assert_uint_lt(index, logs->count);
    return logs->items[index].path;
}

char *only_log(void) {
    ck_assert_uint_eq(log_count(), 1);
    return log_path(0);
}
