#include "restoring.h"

#include "contents.h"
#include "kit/disk/claims.h"
#include "kit/disk/files.h"
#include "unpacking.h"

#include <dirent.h>
#include <errno.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

typedef struct restoration {
    const char *folder;
    int entered; /* that folder */
    char *draft;
    char *aside;
} restoration;

static int check_unused(const restoration *r, parlor_error *error) {
    char *claims = str_format("%s/" GAME_CLAIMS, r->folder);
    const char *rival = folder_has_other(r->entered, FOLDER_HOST) ? "a host is running"
                        : folder_has_other(r->entered, FOLDER_RESTORER)
                            ? "another restore is running"
                        : claim_is_any_taken(claims) ? "a game is being played"
                                                     : NULL;
    free(claims);
    return rival ? FAIL(error, "%s in %s; stop it first", rival, r->folder) : 0;
}

static int is_replaced_entry(const struct dirent *entry) {
    return is_replaced(entry->d_name);
}

static bool move(const char *from, const char *to, const char *name) {
    char *old = str_format("%s/%s", from, name), *fresh = str_format("%s/%s", to, name);
    bool moved = rename(old, fresh) == 0;
    free(old);
    free(fresh);
    return moved;
}

/* Moves all that a backup replaces, or else nothing. Returns 0 or PARLOR_EFAIL. */
static int move_all(const char *from, const char *to, parlor_error *error) {
    struct dirent **entries = NULL;
    int count = scandir(from, &entries, is_replaced_entry, alphasort), moved = 0;
    if (count < 0)
        return FAIL(error, "cannot read %s: %s", from, strerror(errno));
    while (moved < count && move(from, to, entries[moved]->d_name))
        moved++;
    int status = moved == count ? 0
                                : FAIL(error, "cannot move %s/%s: %s", from, entries[moved]->d_name,
                                       strerror(errno));
    for (int i = 0; i < count; i++) {
        if (status < 0 && i < moved)
            move(to, from, entries[i]->d_name); // NOLINT(readability-suspicious-call-argument)
        free(entries[i]);
    }
    free((void *)entries);
    return status;
}

/* The scores plugin takes the same lock to open its file. */
static int exchange(const restoration *r, parlor_error *error) {
    parlor_error unused;
    flock(r->entered, LOCK_EX);
    int status = check_unused(r, error);
    if (status == 0)
        status = move_all(r->folder, r->aside, error);
    if (status == 0 && (status = move_all(r->draft, r->folder, error)) < 0)
        move_all(r->aside, r->folder, &unused);
    syncfs(r->entered);
    flock(r->entered, LOCK_UN);
    return status;
}

static struct tm in_utc(int64_t milliseconds) {
    struct tm utc = {0};
    gmtime_r(&(time_t){(time_t)(milliseconds / 1000)}, &utc);
    return utc;
}

static void tell(const unpacking *u, const char *folder, parlor_error *said) {
    char date[64] = "";
    struct tm made = in_utc(u->time);
    strftime(date, sizeof date, "%Y-%m-%d %H:%M UTC", &made);
    set_error(said, "Restored the backup of %s, with %zu log%s, to %s.", date, u->logs,
              u->logs == 1 ? "" : "s", folder);
}

static int cannot_write(const char *folder, parlor_error *error) {
    return FAIL(error, "cannot write to %s: %s", folder, strerror(errno));
}

static int put_in_place(restoration *r, const unpacking *u, parlor_error *said) {
    char date[64] = "";
    struct tm now = in_utc(unix_milliseconds());
    strftime(date, sizeof date, "%Y-%m-%d_%H%M%S", &now);
    r->aside = str_format("%s/before-restore-%s-XXXXXX", r->folder, date);
    if (!mkdtemp(r->aside))
        return cannot_write(r->folder, said);
    int status = exchange(r, said);
    if (status == 0)
        tell(u, r->folder, said);
    if (rmdir(r->aside) < 0)
        set_error(said, "%s%s was there is kept in %s", said->message,
                  status < 0 ? "; what" : "\nWhat", r->aside);
    return status;
}

/* Restored files are given to the folder's owner, so only a new folder leaves a doubt. */
static void tell_of_owner(const char *folder, parlor_error *said) {
    const struct passwd *user = getpwuid(geteuid());
    set_error(said,
              "%s\nThat folder is new, and only %s can use it. If the host runs as another user: "
              "chown -R USER: %s",
              said->message, user ? user->pw_name : "you", folder);
}

static int restore(restoration *r, unpacking *u, parlor_error *said) {
    bool is_new = access(r->folder, F_OK) < 0;
    if (make_folders(r->folder, said) < 0)
        return PARLOR_EFAIL;
    if ((r->entered = folder_enter(r->folder, FOLDER_RESTORER)) < 0)
        return cannot_write(r->folder, said);
    if (check_unused(r, said) < 0)
        return PARLOR_EFAIL;
    if (!mkdtemp(r->draft))
        return cannot_write(r->folder, said);
    int status = unpack_into(u, r->draft, said);
    if (status == 0)
        status = put_in_place(r, u, said);
    if (status == 0 && is_new)
        tell_of_owner(r->folder, said);
    remove_draft(r->draft);
    return status;
}

int restore_folder(const char *folder, const char *file, parlor_error *said) {
    restoration r = {
        .folder = folder, .entered = -1, .draft = str_format("%s/restoring-XXXXXX", folder)};
    unpacking u;
    int status = unpacking_open(&u, file, said);
    if (status == 0)
        status = restore(&r, &u, said);
    unpacking_close(&u);
    if (r.entered >= 0)
        close(r.entered);
    free(r.draft);
    free(r.aside);
    return status;
}
