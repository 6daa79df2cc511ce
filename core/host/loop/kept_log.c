#include "host/loop/kept_log.h"

#include "kit/disk/logs.h"

#include <stdlib.h>
#include <unistd.h>

int kept_log_open(const core *c, const char *log, const char *id, bool alone, log_span *game,
                  parlor_error *error) {
    parlor_journal *journal = c->journal;
    if (journal && journal->read) {
        int fd = journal->read(journal, log, error);
        if (fd >= 0)
            *game = (log_span){
                .path = str_copy(log), .fd = fd, .to = lseek(fd, 0, SEEK_END), .is_all = true};
        return MIN(fd, 0);
    }
    char *path = log_path_of(c->settings->data_folder, log);
    int status = log_open_game(c->plugins, path, id, alone, game, error);
    if (status < 0)
        free(path);
    return status;
}

void kept_log_close(log_span *game) {
    close(game->fd);
    free((char *)game->path);
}
