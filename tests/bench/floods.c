/* What one guest's move waits for while another floods the host, or while many review a game.
 *
 * The host's own cap on commands is lifted, so that long games can be set up. The flood keeps to
 * the usual one by itself. */
#include "support/figures.h"
#include "support/flood.h"
#include "support/games.h"
#include "support/hosting.h"
#include "support/venue.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { MOVES = 600, PAUSE_US = 4000, BATCH = 500, REVIEWERS = 20, MOST_ANSWERS = 4096 };

static const struct {
    size_t tables;
    size_t long_game; /* moves */
} sizes[] = {{400, 10000}, {4000, 100000}};

static stream *arrive(const venue *v, const char *command, const char *answer) {
    stream *s = venue_connect(v, 0);
    stream_say(s, command);
    stream_until(s, textf("{\"event\":\"%s\"", answer));
    return s;
}

/* Each has a player, a log and a score. */
static void open_tables(const venue *v, size_t count) {
    for (size_t i = 0; i < count; i++)
        arrive(v, textf("name player%zu\nnew 2048\n%sping", i, circling(8)), "pong");
}

/* Plays at the venue's own table, and resigns. */
static void finish_long_game(venue *v, size_t moves) {
    for (size_t made = 0; made < moves;) {
        buffer events = {0};
        made += venue_play(v, MIN(BATCH, moves - made), &events);
        buffer_free(&events);
    }
    stream_ask(v->feed, "resign", "over");
}

/* The kernel brings this up to date when the thread stops running, and at every tick. */
static double cpu_milliseconds(int schedstat) {
    char text[64] = "";
    if (pread(schedstat, text, sizeof text - 1, 0) <= 0)
        ck_abort_msg("cannot read the loop thread's schedstat");
    return strtod(text, NULL) / 1e6;
}

/* Waits for input, and returns how long after `sent` the kernel received it. */
static double milliseconds_to_arrival(const stream *s, struct timespec sent) {
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof sent)];
    struct msghdr peek = {.msg_iov = &(struct iovec){&(char){0}, 1},
                          .msg_iovlen = 1,
                          .msg_control = control,
                          .msg_controllen = sizeof control};
    poll(&(struct pollfd){.fd = s->from, .events = POLLIN}, 1, PATIENCE_MILLISECONDS);
    if (recvmsg(s->from, &peek, MSG_PEEK) != 1)
        ck_abort_msg("a move was not answered");
    if (!CMSG_FIRSTHDR(&peek))
        return INFINITY; /* the kernel takes a moment to begin stamping */
    struct timespec came;
    memcpy(&came, CMSG_DATA(CMSG_FIRSTHDR(&peek)), sizeof came);
    return (double)(came.tv_sec - sent.tv_sec) * 1e3 + (double)(came.tv_nsec - sent.tv_nsec) / 1e6;
}

/* Returns the loop thread's CPU time between a move's sending and its answer. This process may get
 * to look only much later, but the loop cannot have used more time than had passed by then. */
static double time_move(stream *player, size_t turn, int schedstat) {
    const char *move = circling_move(turn);
    double before = cpu_milliseconds(schedstat);
    struct timespec sent;
    clock_gettime(CLOCK_REALTIME, &sent);
    stream_write(player, move, strlen(move));
    double passed = milliseconds_to_arrival(player, sent);
    double used = cpu_milliseconds(schedstat) - before;
    const char *answer = stream_line(player);
    ck_assert(answer && (strstr(answer, MOVE_EVENT) || strstr(answer, "illegal-move")));
    return MIN(used, passed);
}

static void report_flood(const venue *v, const char *what, stream *flooder, const char *round,
                         const char *answer) {
    pid_t pid = v->server->pid;
    int schedstat = open(textf("/proc/%d/task/%d/schedstat", pid, pid), O_RDONLY | O_CLOEXEC);
    stream *player = arrive(v, NEW_GAME, "start");
    setsockopt(player->from, SOL_SOCKET, SO_TIMESTAMPNS, &(int){1}, sizeof(int));
    double samples[MOVES];
    flood *f = flood_start(flooder, round, answer);
    for (size_t i = 0; i < MOVES; i++) {
        samples[i] = time_move(player, i, schedstat);
        usleep(PAUSE_US);
    }
    flood_stop(f);
    close(schedstat);
    ck_assert_uint_gt(flood_answers(f), 0);
    double middle = median(samples, MOVES);
    report(what, "median %.2f ms, 99th percentile %.1f ms, worst %.1f ms; %zu answers", middle,
           samples[MOVES * 99 / 100], samples[MOVES - 1], flood_answers(f));
}

TEST_EACH(a_move_during_a_flood, sizes) {
    static const struct {
        const char *title, *round, *answer;
    } floods[] = {{"list", "list\n", "tables"},
                  {"scores", "scores\n", "scores"},
                  {"new", "new\n", "start"},
                  {"new, moves, leave", "new 2048\nleft\nright\nleave\n", "start"}};
    size_t tables = sizes[_i].tables;
    venue v = venue_parlor();
    finish_long_game(&v, sizes[_i].long_game);
    open_tables(&v, tables);
    for (size_t i = 0; i < COUNT_OF(floods); i++)
        report_flood(&v, textf("%zu tables, %s", tables, floods[i].title),
                     arrive(&v, "new 2048", "start"), floods[i].round, floods[i].answer);
    report_flood(&v, textf("%zu tables, review of %zu moves", tables, sizes[_i].long_game),
                 arrive(&v, textf("watch %s\nreview", v.table), "review"), "review\n", "review");
}

/* From the first move of a game until the computer's. */
static double time_opponent(stream *player) {
    stream_say(player, "new");
    next_named(player, "start");
    double began = now_milliseconds();
    stream_ask(player, "b2", "move");
    stream_expect(player, "move");
    return now_milliseconds() - began;
}

TEST_EACH(an_opponent_during_reviews, sizes) {
    venue v = venue_parlor();
    finish_long_game(&v, sizes[_i].long_game);
    stream *player = arrive(&v, "new tictactoe vs=easy", "start"), *reviewers[REVIEWERS];
    for (size_t i = 0; i < REVIEWERS; i++)
        reviewers[i] = venue_watch(&v, 0);
    double began = now_milliseconds(), samples[MOST_ANSWERS];
    for (size_t i = 0; i < REVIEWERS; i++)
        stream_say(reviewers[i], "review");
    size_t count = 0;
    for (size_t i = 0; i < REVIEWERS; i++)
        do
            samples[count++] = time_opponent(player);
        while (count < MOST_ANSWERS - REVIEWERS &&
               !stream_has(reviewers[i], "{\"event\":\"review\"", PAUSE_US / 1000));
    report(textf("%d reviews of %zu moves", REVIEWERS, sizes[_i].long_game),
           "all begin to arrive within %.1f s", (now_milliseconds() - began) / 1000);
    report_milliseconds("an easy opponent's answer meanwhile", samples, count);
    for (size_t i = 0; i < REVIEWERS; i++)
        stream_until(reviewers[i], "{\"event\":\"review\"");
}
