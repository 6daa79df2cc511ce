#include "support/archive.h"

#include "kit/disk/files.h"
#include "support/games.h"
#include "support/hosting.h"

#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <sha2.h>
#include <stdlib.h>
#include <unistd.h>

#define TOKEN "%032zx"
#define ID "%014zu"
#define PLAYER "p%07zu"

enum { MOVES = 8, HOUR_MS = 3600000 };

/* Each copy's values are as long as the original's, so they are written over those. */
static void overwrite(char *log, const char *label, const char *value) {
    for (char *at = log; (at = strstr(at, label));)
        at = mempcpy(at + strlen(label), value, strlen(value));
}

static void make_distinct(char *log, size_t number, int64_t time) {
    char value[SHA256_DIGEST_STRING_LENGTH], token[33];
    PRINT(value, ID, number);
    overwrite(log, "\"id\":\"", value);
    PRINT(value, "%" PRId64, time);
    overwrite(log, "\"time\":", value);
    if (!strstr(log, "\"token_hashes\""))
        return;
    PRINT(value, PLAYER, number);
    overwrite(log, "\"players\":[\"", value);
    PRINT(token, TOKEN, number);
    overwrite(log, "\"token_hashes\":[\"",
              SHA256Data((const uint8_t *)token, strlen(token), value));
}

/* Check notes every assertion that passes, which would take longer than the writing. */
static void multiply(const char *original, const char *folder, size_t count, int64_t apart) {
    char *log = textf("%s", original);
    int64_t first = unix_milliseconds() - HOUR_MS - (int64_t)count * apart;
    assert_clean(SHELL(textf("rm -r data && mkdir -p %s", folder)));
    for (size_t i = 0; i < count; i++) {
        make_distinct(log, i, first + (int64_t)i * apart);
        char path[128];
        PRINT(path, "%s/2020-01-01_%06zu.000_" ID "_2048.jsonl", folder, i, i);
        int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        if (fd < 0 || write_fully(fd, log, strlen(log)) != 0)
            ck_abort_msg("cannot write %s", path);
        close(fd);
    }
    /* Else the program's first sync would have to wait for all of this. */
    int fd = open(folder, O_RDONLY | O_CLOEXEC);
    ck_assert(fd >= 0 && syncfs(fd) == 0);
    close(fd);
}

void archive_hosted(size_t count, bool finished) {
    process *server = SERVE(NULL);
    guest g = guest_arrive(server, textf(PLAYER, (size_t)0));
    guest_sit(&g, "new 2048");
    next_named(g.io, "start");
    for (int moves = 0; moves < MOVES;) {
        json_t *event = make_moves(&(process){.io = g.io}, 1);
        moves = json_number_at(event, "score") > 0 ? moves + 1 : 0;
    }
    if (finished)
        stream_ask(g.io, "resign", "over");
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
    multiply(hosted_logs(), DATA_FOLDER "/hosted", count, 1);
}

const char *archive_token(size_t number) {
    return textf(TOKEN, number);
}

void archive_local(size_t count) {
    assert_clean(RUN(circling(MOVES), "--seed", "1"));
    multiply(file_read(only_log()), LOGS_FOLDER, count, 1);
}

void archive_finished(size_t count) {
    assert_clean(RUN(circling(600), "--size", "3", "--seed", "1", "--name", "ada"));
    multiply(file_read(only_log()), LOGS_FOLDER, count, INT64_C(2) * HOUR_MS);
}

void archive_index(void) {
    process *reader = START("history", "tictactoe");
    poll(&(struct pollfd){.fd = reader->io->from, .events = POLLIN}, 1, -1);
    assert_clean(process_finish(reader));
}
