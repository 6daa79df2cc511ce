#include "protocol/foreign.h"

#include "kit/base/text.h"
#include "kit/disk/encoding.h"
#include "protocol/transcript.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <parlor/service.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HEAD = 65536, LARGEST_MIB = 128 };

/* What tee(2) copies stays in the pipe. */
static ssize_t peek_at_pipe(int fd, char *bytes, int patience) {
    int copy[2];
    if (poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, patience) <= 0 ||
        pipe2(copy, O_CLOEXEC) < 0)
        return 0;
    ssize_t count = tee(fd, copy[1], HEAD, SPLICE_F_NONBLOCK);
    count = count > 0 ? read(copy[0], bytes, HEAD) : 0;
    close(copy[0]);
    close(copy[1]);
    return count;
}

static void peek(int fd, int patience, buffer *head) {
    struct stat about;
    if (fstat(fd, &about) < 0)
        return;
    char *bytes = mem_alloc(HEAD, 1);
    ssize_t count = S_ISREG(about.st_mode)    ? pread(fd, bytes, HEAD, lseek(fd, 0, SEEK_CUR))
                    : S_ISFIFO(about.st_mode) ? peek_at_pipe(fd, bytes, patience)
                                              : 0;
    encoding_decode(head, bytes, (size_t)MAX(count, 0));
    free(bytes);
}

static const parlor_importer *importer_of(const parlor_plugin *plugin) {
    bool imports = plugin && plugin->kind == PARLOR_SERVICE && plugin->abi_minor >= 1 &&
                   plugin->service->flags == PARLOR_SERVICE_IMPORTS;
    const parlor_importer *found =
        imports ? plugin->service->extension(NULL, PARLOR_IMPORTER) : NULL;
    return found && found->format && found->recognises && found->read ? found : NULL;
}

/* A log that Parlor wrote is known without loading any plugin. */
const parlor_importer *foreign_importer(catalog *plugins, int fd, int patience) {
    static const char own[] = "{\"event\":";
    buffer head = {0};
    peek(fd, patience, &head);
    const parlor_importer *found = NULL;
    bool is_other = head.length && strncmp(buffer_text(&head), own, strlen(own)) != 0;
    for (size_t i = 0; is_other && !found && i < plugins->count; i++) {
        const parlor_importer *importer = importer_of(catalog_usual_at(plugins, i));
        if (importer && importer->recognises(buffer_text(&head), head.length))
            found = importer;
    }
    buffer_free(&head);
    return found;
}

static int read_text(int fd, buffer *text, parlor_error *error) {
    buffer bytes = {0};
    char piece[32768];
    int status = 0;
    for (ssize_t count; status == 0 && (count = read(fd, piece, sizeof piece));) {
        buffer_append(&bytes, piece, (size_t)MAX(count, 0));
        if (count < 0 && errno != EINTR)
            status = INVALID(error, "%s", strerror(errno));
        else if (bytes.length > (size_t)LARGEST_MIB << 20)
            status = INVALID(error, "it is larger than %d MiB", LARGEST_MIB);
    }
    /* The importer then stumbles where the damage is, and so the move is named. */
    if (status == 0 && !encoding_decode(text, buffer_text(&bytes), bytes.length))
        buffer_add(text, "\xFF");
    buffer_free(&bytes);
    return status;
}

static int64_t saved_at(int fd) {
    struct stat about;
    bool known = fstat(fd, &about) == 0 && S_ISREG(about.st_mode);
    return known ? CLAMP((int64_t)about.st_mtime, 0, unix_milliseconds() / 1000) * 1000
                 : unix_milliseconds();
}

static int write_log(transcript *t, int64_t saved, foreign_game *game, parlor_error *error) {
    if (!t->match.progress.ply)
        return INVALID(error, "it has no moves");
    game->moves = t->match.progress.ply;
    game->score = match_standing(&t->match).score;
    game->fd = memfd_create("import", MFD_CLOEXEC);
    if (game->fd >= 0 && transcript_write(t, game->fd, saved, game->id) == 0 &&
        lseek(game->fd, 0, SEEK_SET) == 0)
        return 0;
    set_error(error, "cannot make a log of it: %s", strerror(errno));
    if (game->fd >= 0)
        close(game->fd);
    game->fd = -1;
    return PARLOR_EINVAL;
}

int foreign_convert(catalog *plugins, const parlor_importer *importer, const char *title, int fd,
                    const char *player, foreign_game *game, parlor_error *error) {
    *game = (foreign_game){.fd = -1};
    buffer text = {0};
    transcript t;
    transcript_open(&t, plugins, player);
    set_error(error, "its reader gave no cause");
    int status = read_text(fd, &text, error);
    if (status == 0)
        status = importer->read(buffer_text(&text), text.length, &t.calls, error);
    if (status >= 0 && write_log(&t, saved_at(fd), game, error) < 0)
        status = PARLOR_EINVAL;
    char place[48] = "";
    if (status == PARLOR_EFAIL && t.match.setup.game)
        PRINT(place, ", move %" PRIu64, t.match.progress.ply + 1);
    buffer_clear(&text);
    text_add_safely(&text, error->message, false);
    set_error(error, "%s: %s%s: %s%s", title, importer->format, place,
              status > 0 ? "warning: " : "", buffer_text(&text));
    buffer_free(&text);
    transcript_free(&t);
    close(fd);
    return status < 0 ? PARLOR_EFAIL : status > 0;
}
