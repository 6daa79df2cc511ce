#include "protocol/listed_log.h"

#include "kit/disk/logs.h"
#include "protocol/log_reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

typedef struct finding {
    const char *data_folder;
    bool by_id; /* else a log that the user has named is passed over */
    parlor_record record;
    char *path;
} finding;

static bool take(void *user, const parlor_record *record) {
    finding *f = user;
    if (!f->by_id && record->log && record->log[0] == '/')
        return true;
    f->record = *record;
    f->path = record->log ? log_path_of(f->data_folder, record->log) : NULL;
    return false;
}

static int cut_out(const log_span *game, parlor_error *error) {
    int fd = memfd_create("game", MFD_CLOEXEC);
    off_t next = game->from;
    while (fd >= 0 && next < game->to &&
           sendfile(fd, game->fd, &next, (size_t)(game->to - next)) > 0)
        continue;
    if (next == game->to && lseek(fd, 0, SEEK_SET) == 0)
        return fd;
    set_error(error, "%s: %s", game->path, strerror(errno));
    if (fd >= 0)
        close(fd);
    return PARLOR_EFAIL;
}

static int open_found(catalog *plugins, const finding *f, parlor_error *error) {
    log_span game;
    if (!f->path || (access(f->path, F_OK) < 0 && errno == ENOENT))
        return FAIL(error, "game %s has no log: none was kept, or it has been deleted",
                    f->record.id);
    if (log_open_game(plugins, f->path, f->record.id, !f->record.shares_log, &game, error) < 0)
        return PARLOR_EFAIL;
    if (game.is_all)
        return game.fd;
    int fd = cut_out(&game, error);
    close(game.fd);
    return fd;
}

int log_open_listed(parlor_ledger *ledger, catalog *plugins, const char *data_folder,
                    parlor_search search, char **path, parlor_error *error) {
    if (!ledger)
        return FAIL(error, "finding a game needs the scores plugin, which is not running");
    finding f = {.data_folder = data_folder, .by_id = search.id != NULL};
    parlor_search quick = search;
    quick.patience = PARLOR_AT_ONCE;
    int status = ledger->games(ledger, &quick, take, &f, error);
    if (status >= 0 && (!f.path || access(f.path, F_OK) < 0)) {
        free(f.path);
        f.path = NULL;
        status = ledger->games(ledger, &search, take, &f, error);
    }
    if (status >= 0)
        status = *f.record.id
                     ? open_found(plugins, &f, error)
                     : INVALID(error, "no game has the id '%.40s'", search.id ? search.id : "");
    if (path && status >= 0)
        *path = f.path;
    else
        free(f.path);
    return status;
}
