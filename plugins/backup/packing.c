#include "packing.h"

#include "databases.h"
#include "kit/base/json.h"
#include "kit/io/threads.h"
#include "tarball.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <parlor/service.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define WRONG_FOLDER "XDG_DATA_HOME must be as the host has it"

enum { CATCH_UP_MS = 3000, PAUSE_MS = 10 };

typedef struct packing {
    const char *folder;
    const char *draft; /* a folder beside the backup */
    tarball tarball;
    sqlite3_stmt *known_size; /* asks the ledger's copy about a log; or NULL */
    uint64_t patient_until;
    size_t files, logs;
} packing;

/* A regular file's size, else -1. */
static int64_t size_of(int fd) {
    struct stat about;
    return fstat(fd, &about) == 0 && S_ISREG(about.st_mode) ? about.st_size : -1;
}

/* A host's ledger can be a moment ahead of its logs. A log that stays short has lost lines in a
 * crash, and is taken as it is. */
static void await_log(packing *p, const char *name, int fd) {
    if (!p->known_size)
        return;
    sqlite3_bind_text(p->known_size, 1, name, -1, SQLITE_STATIC);
    int64_t known =
        sqlite3_step(p->known_size) == SQLITE_ROW ? sqlite3_column_int64(p->known_size, 0) : 0;
    sqlite3_reset(p->known_size);
    while (size_of(fd) < known && thread_now() < p->patient_until)
        uv_sleep(PAUSE_MS);
}

/* Leaves out a last line that is still being written, but not one that only lacks its newline. */
static int64_t size_of_whole_lines(int fd) {
    char end[PARLOR_MAX_LINE];
    int64_t size = size_of(fd);
    if (size <= 0 || (pread(fd, end, 1, size - 1) == 1 && *end == '\n'))
        return size;
    size_t length = (size_t)MIN(size, (int64_t)sizeof end);
    if (pread(fd, end, length, size - (int64_t)length) != (ssize_t)length)
        return size;
    const char *newline = memrchr(end, '\n', length);
    size_t rest = newline ? (size_t)(end + length - newline - 1) : length;
    json_t *whole = json_parse(end + length - rest, rest, 0, NULL);
    int64_t kept = whole || rest == sizeof end ? size : size - (int64_t)rest;
    json_decref(whole);
    return kept;
}

/* A file that has gone was not to be kept, as under --log-budget. */
static int add_file(packing *p, const char *folder, const char *name, parlor_error *error) {
    char *path = str_format("%s/%s", folder, name);
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    int status =
        fd >= 0 || errno == ENOENT ? 0 : FAIL(error, "cannot read %s: %s", path, strerror(errno));
    free(path);
    if (fd < 0)
        return status;
    bool is_log = strchr(name, '/') != NULL;
    if (is_log)
        await_log(p, name, fd);
    int64_t size = is_log ? size_of_whole_lines(fd) : size_of(fd);
    if (size > 0) {
        status = tarball_add_file(&p->tarball, name, fd, size, error);
        p->files++;
        p->logs += is_log;
    }
    close(fd);
    return status;
}

static int is_log_entry(const struct dirent *entry) {
    return is_log_name(entry->d_name);
}

static int is_note_entry(const struct dirent *entry) {
    return is_note_name(entry->d_name);
}

/* The logs of one of their folders; or for "", the notes in the data folder itself. */
static int add_folder(packing *p, const char *inner, parlor_error *error) {
    char *path = str_format("%s/%s", p->folder, inner);
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, *inner ? is_log_entry : is_note_entry, alphasort);
    int status = count >= 0 || errno == ENOENT
                     ? 0
                     : FAIL(error, "cannot read %s: %s", path, strerror(errno));
    for (int i = 0; i < count; i++) {
        char *name = str_format("%s%s%s", inner, *inner ? "/" : "", entries[i]->d_name);
        if (status == 0)
            status = add_file(p, p->folder, name, error);
        free(name);
        free(entries[i]);
    }
    free((void *)entries);
    free(path);
    return status;
}

static int add_manifest(packing *p, parlor_error *error) {
    buffer text = {0};
    json_add_line(&text,
                  json_pack("{si ss sI}", "format", BACKUP_FORMAT, "version", PARLOR_VERSION,
                            "time", (json_int_t)unix_milliseconds()),
                  0);
    int status = tarball_add_text(&p->tarball, MANIFEST, buffer_text(&text), error);
    buffer_free(&text);
    return status;
}

static int add_databases(packing *p, parlor_error *error) {
    int status = databases_copy(p->folder, p->draft, error);
    p->patient_until = thread_now() + CATCH_UP_MS;
    if (status == 0 && databases_check(p->draft, error) < 0)
        return FAIL(error, "no backup was made, because %s/%s", p->folder, error->message);
    for (size_t i = 0; i < DATABASES && status == 0; i++)
        status = add_file(p, p->draft, databases[i].name, error);
    return status;
}

static int add_logs(packing *p, parlor_error *error) {
    sqlite3 *ledger = database_open_copy(p->draft, &databases[LEDGER]);
    if (ledger)
        sqlite3_prepare_v2(ledger, "SELECT size FROM logs WHERE name = ?", -1, &p->known_size,
                           NULL);
    int status = 0;
    for (size_t i = 0; i < LOG_FOLDERS && status == 0; i++)
        status = add_folder(p, log_folders[i], error);
    sqlite3_finalize(p->known_size);
    sqlite3_close(ledger);
    return status;
}

/* Notes go first, since each is deleted once the ledger has taken it in. */
static int write_backup(packing *p, const char *file, parlor_error *error) {
    char *path = str_format("%s/backup", p->draft);
    int status = tarball_open(&p->tarball, path, file, error);
    if (status == 0 && (add_manifest(p, error) < 0 || add_folder(p, "", error) < 0 ||
                        add_databases(p, error) < 0 || add_logs(p, error) < 0))
        status = PARLOR_EFAIL;
    if (status == 0 && !p->files) /* it would replace a good backup */
        status = FAIL(error, "there is nothing to back up in %s; " WRONG_FOLDER, p->folder);
    status = tarball_close(&p->tarball, status, error);
    if (status == 0 && rename(path, file) < 0)
        status = FAIL(error, "cannot write %s: %s", file, strerror(errno));
    free(path);
    return status;
}

static void sync_parent(const char *folder) {
    char *path = str_format("%s/..", folder);
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
    free(path);
}

static int check_places(const char *folder, const char *file, parlor_error *error) {
    char data[PATH_MAX], target[PATH_MAX];
    struct stat about;
    if (!realpath(folder, data))
        return FAIL(error, "cannot back up %s: %s; " WRONG_FOLDER, folder, strerror(errno));
    if (stat(file, &about) == 0 && !S_ISREG(about.st_mode))
        return INVALID(error, "%s is %s; name a file for the backup", file,
                       S_ISDIR(about.st_mode) ? "a folder" : "no regular file");
    size_t length = strlen(data);
    if (realpath(file, target) && strncmp(target, data, length) == 0 && target[length] == '/' &&
        (is_backed_up(target + length + 1) || is_replaced(target + length + 1)))
        return INVALID(error, "%s is among what is to be backed up; name another file", file);
    return 0;
}

int pack_folder(const char *folder, const char *file, parlor_error *said) {
    int status = check_places(folder, file, said);
    if (status < 0)
        return status;
    char *draft = str_format("%s.partial-XXXXXX", file);
    packing p = {.folder = folder, .draft = draft};
    if (mkdtemp(draft)) {
        status = write_backup(&p, file, said);
        sync_parent(draft);
        remove_draft(draft);
    } else {
        status = FAIL(said, "cannot write %s: %s", file, strerror(errno));
    }
    if (status == 0)
        set_error(said, "Backed up %s, with %zu log%s, to %s.", folder, p.logs,
                  p.logs == 1 ? "" : "s", file);
    free(draft);
    return status;
}
