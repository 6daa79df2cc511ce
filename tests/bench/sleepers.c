/* What sleeping slow games cost a host. Each is a copy of the log of one that was really played,
 * with an id, a table, tokens and two accounts of its own. */
#include "kit/disk/files.h"
#include "support/archive.h"
#include "support/figures.h"
#include "support/gauges.h"
#include "support/roll.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { ACCOUNTS = 20000, STARTS = 5, WAKINGS = 101, SETTLING_SECONDS = 2, HOUR_MS = 3600000 };

static const size_t sleeping_counts[] = {10000, 100000};

static size_t account_at(size_t game, size_t seat) {
    return (2 * game + seat) % ACCOUNTS;
}

typedef struct code {
    char letters[7];
} code;

static code code_of(size_t game) {
    static const char alphabet[] = "BCDFGHJKMNPQRSTV";
    code c = {0};
    for (size_t i = 0; i + 1 < sizeof c.letters; i++)
        c.letters[i] = alphabet[game >> 4 * i & 15];
    return c;
}

static char *play_original(void) {
    process *server = SERVE(NULL);
    guest x = roll_arrive(server, 0), o = roll_arrive(server, 1);
    guest_sit(&x, "new tictactoe vs=human days=3");
    guest_sit(&o, textf("join %s", x.table));
    ck_assert_uint_eq(strlen(x.table), strlen(code_of(0).letters));
    next_named(x.io, "start");
    next_named(o.io, "start");
    guests_play(&x, &o, "1 2");
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
    return textf("%s", hosted_logs());
}

/* Each copy's values are as long as the original's, so they are written over those. */
PRINTF_LIKE(3, 4) static void overwrite(char *log, const char *label, const char *pattern, ...) {
    char value[256];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(value, sizeof value, pattern, arguments);
    va_end(arguments);
    for (char *at = log; (at = strstr(at, label));)
        at = mempcpy(at + strlen(label), value, strlen(value));
}

static void write_copy(char *log, size_t game, int64_t time) {
    enrolled x = roll_account(account_at(game, 0)), o = roll_account(account_at(game, 1));
    uint64_t id = scattered(game) >> 8;
    overwrite(log, "\"id\":\"", "%014" PRIx64, id);
    overwrite(log, "\"table\":\"", "%s", code_of(game).letters);
    overwrite(log, "\"time\":", "%" PRId64, time);
    overwrite(log, "\"players\":[\"", "%s\",\"%s", x.name, o.name);
    overwrite(log, "\"accounts\":[\"", "%s\",\"%s", x.id, o.id);
    overwrite(log, "\"token_hashes\":[\"", "%064" PRIx64 "\",\"%064" PRIx64, id, ~id);
    char path[128];
    PRINT(path, DATA_FOLDER "/hosted/2020-01-01_%06zu.000_%014" PRIx64 "_tictactoe.jsonl", game,
          id);
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd < 0 || write_fully(fd, log, strlen(log)) != 0)
        ck_abort_msg("cannot write %s", path);
    close(fd);
}

typedef struct footprint {
    double megabytes;
    size_t descriptors;
} footprint;

/* A host refuses a token only once it has compared every log with its index. */
static void await_rest(const process *server) {
    guest g = guest_arrive(server, "ada");
    stream_say(g.io, textf("rejoin %s", archive_token(0)));
    while (!stream_has(g.io, "bad-token", 100))
        continue;
    stream_until(g.io, "bad-token");
    roll_await_games();
    assert_field(stream_ask(g.io, "stats", "stats"), "tables", "0");
    stream_close(g.io);
}

static footprint footprint_of(const process *server) {
    sleep(SETTLING_SECONDS);
    return (footprint){megabytes_of(server, "VmRSS"), descriptors_of(server)};
}

static void report_footprint(const char *what, const process *server, footprint empty) {
    footprint f = footprint_of(server);
    report(what, "%.1f MB more (target: 10), %d more descriptors; peak %.1f MB",
           f.megabytes - empty.megabytes, (int)f.descriptors - (int)empty.descriptors,
           megabytes_of(server, "VmHWM"));
}

static void report_starts(void) {
    double samples[STARTS];
    for (size_t i = 0; i < STARTS; i++) {
        double began = now_milliseconds();
        process *server = SERVE(NULL);
        guest g = roll_arrive(server, i);
        samples[i] = now_milliseconds() - began;
        assert_contains(field(stream_ask(g.io, "account", "account"), "tables"),
                        code_of(i / 2).letters);
        ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
    }
    report_milliseconds("from a start to a login", samples, STARTS);
}

static void report_waking(const process *server, size_t count) {
    double samples[WAKINGS];
    for (size_t i = 0; i < WAKINGS; i++) {
        size_t game = i * count / WAKINGS;
        guest g = roll_arrive(server, account_at(game, 0));
        double began = now_milliseconds();
        guest_sit(&g, textf("join %s", code_of(game).letters));
        next_named(g.io, "state");
        samples[i] = now_milliseconds() - began;
        stream_say(g.io, "3");
        assert_field(next_named(g.io, "move"), "ply", "3");
        stream_close(g.io);
    }
    report_milliseconds("waking one, which then takes a move", samples, WAKINGS);
}

TEST_EACH(sleeping_slow_games, sleeping_counts) {
    size_t count = sleeping_counts[_i];
    roll_fill(ACCOUNTS);
    process *server = SERVE(NULL);
    await_rest(server);
    footprint empty = footprint_of(server);
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
    report(textf("%zu sleeping slow games", count), "with none: %.1f MB resident, %zu descriptors",
           empty.megabytes, empty.descriptors);

    assert_clean(SHELL("cp -a data empty"));
    char *log = play_original();
    assert_clean(SHELL("rm -r data && mv empty data && mkdir -p " DATA_FOLDER "/hosted"));
    int64_t first = unix_milliseconds() - HOUR_MS - (int64_t)count;
    for (size_t i = 0; i < count; i++)
        write_copy(log, i, first + (int64_t)i);
    assert_clean(SHELL("sync -f data"));

    double began = now_milliseconds();
    server = SERVE(NULL);
    await_rest(server);
    report("reading the logs for the first time", "%.1f s", (now_milliseconds() - began) / 1000);
    report_footprint("the host that has read them", server, empty);
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);

    report_starts();
    server = SERVE(NULL);
    await_rest(server);
    report_footprint("a later host", server, empty);
    report_waking(server, count);
    report_load();
}
