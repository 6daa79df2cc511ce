/* Other programs' records. The first byte chooses a beginning for the rest, or none. */
#include "support/fuzz.h"

#include "kit/disk/files.h"
#include "protocol/foreign.h"
#include "protocol/log_reader.h"

#include <sys/mman.h>
#include <unistd.h>

static const char *const beginnings[] = {
    "", "replay_", "4x4-1_", "3x3-1_",
    "{\"finalBoard\":{\"plyNumber\":9999,\"pieces\":[0,0,0,0,0,0,0,0,0]},"
    "\"type\":\"org.andstatus.game2048:GameRecord:2\"}\n"};

/* Returns false if it is refused, or is no such record. */
static bool convert(const buffer *file, foreign_game *game) {
    int fd = memfd_create("record", MFD_CLOEXEC);
    REQUIRE(write_fully(fd, buffer_text(file), file->length) == 0 && lseek(fd, 0, SEEK_SET) == 0);
    const parlor_importer *importer = foreign_importer(fuzz_plugins(), fd, 0);
    if (!importer) {
        close(fd);
        return false;
    }
    parlor_error error;
    int status = foreign_convert(fuzz_plugins(), importer, "file", fd, "ada", game, &error);
    if (status != 0)
        REQUIRE_OF(error.message,
                   strstr(error.message, importer->format) && is_printable(error.message));
    return status >= 0;
}

static void check_log(const foreign_game *game) {
    follower f = {.plugins = fuzz_plugins()};
    parlor_error error = {""};
    REQUIRE_OF(error.message, follow_span(&f, &(log_span){.path = "log", .fd = game->fd, .to = -1},
                                          NULL, NULL, &error) == 0);
    REQUIRE(f.whole && f.match.progress.practice && f.match.progress.ply == game->moves);
    REQUIRE(match_standing(&f.match).score == game->score && str_equal(f.match.setup.id, game->id));
    follower_free(&f);
    close(game->fd);
}

void fuzz(const char *text, size_t length) {
    buffer file = {0}, windows = {0};
    buffer_add(&file, beginnings[(unsigned char)*text % COUNT_OF(beginnings)]);
    buffer_append(&file, text + 1, length - 1);
    foreign_game game, same;
    if (convert(&file, &game)) {
        check_log(&game);
        if (is_unix_text(buffer_text(&file), file.length)) {
            add_as_windows_text(&windows, buffer_text(&file));
            REQUIRE(convert(&windows, &same) && str_equal(game.id, same.id));
            close(same.fd);
        }
    }
    buffer_free(&file);
    buffer_free(&windows);
}
