#include "unpacking.h"

#include "databases.h"
#include "interrupt.h"
#include "kit/base/json.h"
#include "kit/disk/files.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Returns 0 only at an end whose checksum is right. Some versions of zlib tell of a missing end
 * only with the last bytes, and then forget it. */
static la_ssize_t read_block(struct archive *archive, void *user, const void **block) {
    unpacking *u = user;
    *block = u->block;
    int count = gzread(u->zipped, u->block, sizeof u->block), status = Z_OK;
    gzerror(u->zipped, &status);
    u->is_damaged |= status != Z_OK;
    if (status == Z_ERRNO && !u->read_error)
        u->read_error = errno;
    return u->is_damaged ? -1 : count;
}

static bool has_sound_end(unpacking *u) {
    parlor_error unused;
    const void *block;
    la_ssize_t count;
    while ((count = read_block(u->archive, u, &block)) > 0 && interrupt_check(&unused) == 0)
        continue;
    return count == 0;
}

static int refuse_damaged(const unpacking *u, parlor_error *error) {
    if (interrupt_check(error) < 0)
        return PARLOR_EFAIL;
    if (u->read_error)
        return FAIL(error, "cannot read %s: %s", u->file, strerror(u->read_error));
    return FAIL(error, "%s is damaged or cut short; nothing has been changed", u->file);
}

/* Returns 0 if there is none. */
static int64_t read_format(unpacking *u) {
    struct archive_entry *entry;
    if (archive_read_support_format_tar(u->archive) != ARCHIVE_OK ||
        archive_read_open(u->archive, u, NULL, read_block, NULL) != ARCHIVE_OK ||
        archive_read_next_header(u->archive, &entry) != ARCHIVE_OK ||
        !str_equal(archive_entry_pathname(entry), MANIFEST))
        return 0;
    char text[4096];
    la_ssize_t length = archive_read_data(u->archive, text, sizeof text);
    json_t *manifest = json_parse(text, (size_t)MAX(length, 0), 0, NULL);
    int64_t format = json_number_at(manifest, "format");
    u->time = json_number_at(manifest, "time");
    json_decref(manifest);
    return format;
}

int unpacking_open(unpacking *u, const char *file, parlor_error *error) {
    *u = (unpacking){.file = file, .archive = archive_read_new()};
    if (!(u->zipped = gzopen(file, "rbe")))
        return FAIL(error, "cannot read %s: %s", file, strerror(errno));
    int64_t format = read_format(u);
    bool is_zipped = !gzdirect(u->zipped);
    if (format == BACKUP_FORMAT && is_zipped)
        return 0;
    if (u->read_error || (is_zipped && !has_sound_end(u)))
        return refuse_damaged(u, error);
    if (format > BACKUP_FORMAT)
        return FAIL(error, "%s is from a newer version of Parlor; upgrade to restore it", file);
    return FAIL(error, "%s is not a backup that parlor admin backup has made", file);
}

/* What root restores must stay within reach of the host, which the folder belongs to. */
static bool give_to_owner(int folder, const char *name) {
    struct stat data;
    return geteuid() != 0 ||
           (fstatat(folder, "..", &data, 0) == 0 &&
            fchownat(folder, name, data.st_uid, data.st_gid, AT_SYMLINK_NOFOLLOW) == 0);
}

static int cannot_write(const char *name, parlor_error *error) {
    return FAIL(error, "cannot write %s in the data folder: %s; nothing has been changed", name,
                strerror(errno));
}

static int copy_out(unpacking *u, const char *name, int fd, parlor_error *error) {
    char bytes[65536];
    for (la_ssize_t count; (count = archive_read_data(u->archive, bytes, sizeof bytes));) {
        if (count < 0 || interrupt_check(error) < 0)
            return refuse_damaged(u, error);
        if (write_fully(fd, bytes, (size_t)count) < 0)
            return cannot_write(name, error);
    }
    return 0;
}

/* Damage can look like anything, so that is ruled out first. */
static int refuse_stranger(unpacking *u, parlor_error *error) {
    if (!has_sound_end(u))
        return refuse_damaged(u, error);
    return FAIL(error, "%s holds a file that is no part of a backup; nothing has been changed",
                u->file);
}

static int unpack_member(unpacking *u, struct archive_entry *entry, int folder,
                         parlor_error *error) {
    const char *name = archive_entry_pathname(entry);
    if (!name || !is_backed_up(name) || archive_entry_filetype(entry) != AE_IFREG ||
        archive_entry_hardlink(entry))
        return refuse_stranger(u, error);
    int fd = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd < 0)
        return errno == EEXIST ? refuse_stranger(u, error) : cannot_write(name, error);
    int status =
        give_to_owner(folder, name) ? copy_out(u, name, fd, error) : cannot_write(name, error);
    struct timespec modified = {.tv_sec = archive_entry_mtime(entry)};
    futimens(fd, (struct timespec[]){modified, modified});
    close(fd);
    u->logs += strchr(name, '/') != NULL;
    return status;
}

static int unpack_members(unpacking *u, int folder, parlor_error *error) {
    for (size_t i = 0; i < LOG_FOLDERS; i++)
        if (mkdirat(folder, log_folders[i], 0700) < 0 || !give_to_owner(folder, log_folders[i]))
            return cannot_write(log_folders[i], error);
    struct archive_entry *entry;
    int next;
    while ((next = archive_read_next_header(u->archive, &entry)) == ARCHIVE_OK)
        if (unpack_member(u, entry, folder, error) < 0)
            return PARLOR_EFAIL;
    if (next != ARCHIVE_EOF || !has_sound_end(u))
        return refuse_damaged(u, error);
    return syncfs(folder) < 0 ? cannot_write("the backup", error) : 0;
}

int unpack_into(unpacking *u, const char *folder, parlor_error *error) {
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0)
        return cannot_write("the backup", error);
    int status = unpack_members(u, fd, error);
    close(fd);
    if (status == 0 && databases_check(folder, error) < 0)
        return FAIL(error, "in %s, %s; nothing has been changed", u->file, error->message);
    return status < 0 ? status : interrupt_check(error);
}

void unpacking_close(unpacking *u) {
    archive_read_free(u->archive);
    if (u->zipped)
        gzclose(u->zipped);
}
