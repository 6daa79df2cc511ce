/* What a key costs in a terminal, beside Debian's `2048` package if that is installed. */
#include "support/terminal.h"
#include "support/figures.h"
#include "support/games.h"

#include <poll.h>
#include <unistd.h>

#define PEER "/usr/games/2048"

enum { MOVES = 100, BURST = 60, KEYS_A_SECOND = 30, SEEKS = 31, LONG_GAME = 30000 };

static const char *const arrows[] = {ARROW_LEFT, ARROW_DOWN, ARROW_RIGHT, ARROW_UP};

typedef struct contender {
    const char *name;
    const char *animation; /* NULL for the peer */
    int quiet;             /* milliseconds of silence that end a move; the peer pauses for 150 */
} contender;

static const contender contenders[] = {
    {"animation off", "off", 60}, {"animation on", "on", 60}, {"Debian's 2048", NULL, 200}};

/* Milliseconds count from the call of `watch`. */
typedef struct response {
    double first, last;
    size_t bytes;
} response;

static bool has_output(const terminal *t, int milliseconds) {
    struct pollfd output = {.fd = t->fd, .events = POLLIN};
    int ready = poll(&output, 1, milliseconds);
    ck_assert_msg(!(output.revents & POLLHUP), "the program has left");
    return ready == 1;
}

static response watch(terminal *t, const char *key, int quiet) {
    response r = {0};
    size_t before = t->output.length;
    double began = now_milliseconds();
    terminal_type(t, key);
    while (has_output(t, quiet)) {
        r.last = now_milliseconds() - began;
        r.first = r.bytes ? r.first : r.last;
        terminal_update(t);
        r.bytes = t->output.length - before;
    }
    return r;
}

static terminal *start(const contender *c) {
    if (!c->animation && access(PEER, X_OK) != 0) {
        report(c->name, "not installed");
        return NULL;
    }
    terminal *t = c->animation ? PLAY("--seed", "1", "--animation", c->animation)
                               : terminal_start("xterm-256color", 80, 24, ARGV(PEER));
    await_text(t, "2048");
    while (has_output(t, c->quiet))
        terminal_update(t);
    return t;
}

TEST_EACH(a_move, contenders) {
    const contender *c = &contenders[_i];
    terminal *t = start(c);
    if (!t)
        return;
    double bytes[MOVES], delays[MOVES];
    for (size_t key = 0, made = 0; made < MOVES; key++) {
        ck_assert_msg(key < (size_t)2 * MOVES, "the game ended early");
        response r = watch(t, arrows[key % COUNT_OF(arrows)], c->quiet);
        bytes[made] = (double)r.bytes;
        delays[made] = r.first;
        made += r.bytes > 0;
    }
    report(textf("bytes a move, %s", c->name), "median %.0f", median(bytes, MOVES));
    double middle = median(delays, MOVES);
    report(textf("key to first output, %s", c->name), "median %.2f ms, 99th percentile %.2f ms",
           middle, delays[MOVES * 99 / 100 - 1]);
}

TEST_EACH(a_held_key, contenders) {
    const contender *c = &contenders[_i];
    terminal *t = start(c);
    if (!t)
        return;
    double began = now_milliseconds();
    for (size_t key = 0; key + 1 < BURST; key++) {
        terminal_type(t, arrows[key % COUNT_OF(arrows)]);
        double next = began + (double)(key + 1) * 1000 / KEYS_A_SECOND;
        for (double left; (left = next - now_milliseconds()) > 0;)
            if (has_output(t, (int)left))
                terminal_update(t);
    }
    size_t logged = c->animation ? count_of(file_read(only_log()), "\"event\":\"move\"") : 0;
    response r = watch(t, arrows[(BURST - 1) % COUNT_OF(arrows)], 500);
    report(textf("settled after %d keys, %s", BURST, c->name), "%.1f ms", r.last);
    if (!c->animation)
        return;
    terminal_quit(t);
    size_t made = count_of(file_read(only_log()), "\"event\":\"move\"");
    const char *commands = repeated("left\ndown\nright\nup\n", BURST / COUNT_OF(arrows));
    ck_assert_uint_eq(made, count_of(RUN(commands, "--seed", "1").out, "\"event\":\"move\""));
    report(textf("backlog at the last key, %s", c->name), "%zu of %zu moves",
           made - logged - (r.bytes > 0), made);
}

TEST(seeking) {
    assert_clean(RUN(circling(LONG_GAME), "--seed", "1", "--size", "8", "--log", "log"));
    size_t events = count_of(file_read("log"), "\n");
    double began = now_milliseconds();
    terminal *t = PLAY("replay", "log", "--animation", "off");
    await_text(t, textf("/%zu", events));
    report(textf("reading a replay of %zu events", events), "%.0f ms", now_milliseconds() - began);
    watch(t, " ", 60);
    static const char *const seeks[][2] = {
        {"seek to the end", "\033[F"}, {"step back", ARROW_LEFT}, {"seek to the start", "\033[H"}};
    double samples[COUNT_OF(seeks)][SEEKS];
    for (size_t i = 0; i < SEEKS; i++)
        for (size_t kind = 0; kind < COUNT_OF(seeks); kind++) {
            response r = watch(t, seeks[kind][1], 100);
            ck_assert_uint_gt(r.bytes, 0);
            samples[kind][i] = r.last;
        }
    for (size_t kind = 0; kind < COUNT_OF(seeks); kind++)
        report_milliseconds(seeks[kind][0], samples[kind], SEEKS);
}
