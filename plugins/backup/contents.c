#include "contents.h"

#include "kit/base/text.h"
#include "kit/disk/logs.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>

const database_kind databases[DATABASES] = {
    [PROGRESS] = {"progress.db", 1}, [ACCOUNTS] = {"club.db", 1}, [LEDGER] = {"scores.db", 2}};

const char *const log_folders[LOG_FOLDERS] = {HOSTED_LOGS, LOCAL_LOGS};

/* Returns what follows `prefix`, or NULL. */
static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

bool is_log_name(const char *name) {
    return *name != '.' && !strchr(name, '/') && str_ends_with(name, LOG_ENDING);
}

bool is_note_name(const char *name) {
    return after(name, "scores.") && !strchr(name, '/') &&
           (str_ends_with(name, ".pending") || str_ends_with(name, ".best"));
}

bool is_backed_up(const char *path) {
    for (size_t i = 0; i < DATABASES; i++)
        if (str_equal(path, databases[i].name))
            return true;
    for (size_t i = 0; i < LOG_FOLDERS; i++) {
        const char *rest = after(path, log_folders[i]);
        if (rest && *rest == '/')
            return is_log_name(rest + 1);
    }
    return is_note_name(path);
}

bool is_replaced(const char *name) {
    for (size_t i = 0; i < DATABASES; i++) {
        const char *ending = after(name, databases[i].name);
        if (ending && (!*ending || choice_has("-wal|-shm|-journal", ending)))
            return true;
    }
    for (size_t i = 0; i < LOG_FOLDERS; i++)
        if (str_equal(name, log_folders[i]))
            return true;
    return is_note_name(name) || str_equal(name, "scores.owner");
}

static int remove_one(const char *path, const struct stat *about, int kind, struct FTW *place) {
    remove(path);
    return 0;
}

void remove_draft(const char *path) {
    enum { DEPTH = 4 };
    nftw(path, remove_one, DEPTH, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
