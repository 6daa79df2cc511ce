#include "support/venue.h"

#include "support/hosting.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

void raise_descriptor_limit(void) {
    struct rlimit limit;
    ck_assert_int_eq(getrlimit(RLIMIT_NOFILE, &limit), 0);
    limit.rlim_cur = limit.rlim_max;
    ck_assert_msg(setrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur >= 10240,
                  "this benchmark needs 10,240 descriptors; see ulimit -Hn");
}

stream *venue_connect(const venue *v, int receive_buffer) {
    stream *s = stream_connect(v->address, receive_buffer);
    setsockopt(s->to, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return s;
}

venue venue_parlor(void) {
    raise_descriptor_limit();
    venue v = {.server = SERVE("--max-commands", "10000000"), .watchers = crowd_open()};
    v.address = process_address(v.server);
    v.feed = venue_connect(&v, 0);
    stream_expect(v.feed, "tables");
    v.table = field(stream_ask(v.feed, NEW_GAME, "seat"), "table");
    stream_expect(v.feed, "start");
    return v;
}

venue venue_redis(void) {
    raise_descriptor_limit();
    listener spare = listener_open();
    close(spare.fd);
    venue v = {.address = spare.address, .is_redis = true, .table = "game"};
    v.server =
        process_start(ARGV("redis-server", "--bind", "127.0.0.1", "--port",
                           strchr(v.address, ':') + 1, "--save", "", "--maxclients", "10100"));
    stream_until(v.server->io, "Ready to accept connections");
    v.feed = venue_connect(&v, 0);
    v.watchers = crowd_open();
    return v;
}

stream *venue_watch(const venue *v, int receive_buffer) {
    stream *s = venue_connect(v, receive_buffer);
    stream_say(s, textf("%s %s", v->is_redis ? "subscribe" : "watch", v->table));
    stream_until(s, v->is_redis ? ":1" : "{\"event\":\"state\"");
    return s;
}

void venue_gather(venue *v, size_t count) {
    while (count--)
        crowd_add(v->watchers, venue_watch(v, 0));
}

const char *circling_move(size_t turn) {
    static const char *const moves[] = {"left\n", "up\n", "right\n", "down\n"};
    return moves[turn % COUNT_OF(moves)];
}

/* Returns 1 for a move, or 0 if it was illegal. */
static size_t take_answer(stream *player, buffer *events) {
    const char *answer;
    do
        answer = stream_line(player);
    while (answer && strstr(answer, "\"ping\""));
    if (!answer || !(strstr(answer, MOVE_EVENT) || strstr(answer, "\"illegal-move\"")))
        ck_abort_msg("a move was answered with %s", answer ? answer : "nothing");
    if (!strstr(answer, MOVE_EVENT))
        return 0;
    buffer_add(events, answer);
    buffer_add(events, "\n");
    return 1;
}

size_t venue_play(venue *parlor, size_t count, buffer *lines) {
    buffer moves = {0}, events = {0};
    for (size_t i = 0; i < count; i++)
        buffer_add(&moves, circling_move(parlor->turns++));
    stream_write(parlor->feed, buffer_text(&moves), moves.length);
    size_t made = 0;
    while (count--)
        made += take_answer(parlor->feed, &events);
    crowd_expect(parlor->watchers, &events);
    buffer_append(lines, buffer_text(&events), events.length);
    buffer_free(&moves);
    buffer_free(&events);
    return made;
}

void redis_add(buffer *out, const char *verb, const char *channel, const char *text) {
    int length = (int)strcspn(text, "\n");
    buffer_print(out, "*3\r\n$%zu\r\n%s\r\n$%zu\r\n%s\r\n$%d\r\n%.*s\r\n", strlen(verb), verb,
                 strlen(channel), channel, length, length, text);
}

void venue_relay(venue *redis, const buffer *lines, size_t burst) {
    for (const char *next = buffer_text(lines); *next;) {
        buffer commands = {0}, messages = {0};
        size_t count = 0;
        for (; *next && count < burst; count++, next += strcspn(next, "\n") + 1) {
            redis_add(&commands, "publish", redis->table, next);
            redis_add(&messages, "message", redis->table, next);
        }
        stream_write(redis->feed, buffer_text(&commands), commands.length);
        while (count--)
            stream_until(redis->feed, ":");
        crowd_expect(redis->watchers, &messages);
        buffer_free(&commands);
        buffer_free(&messages);
    }
}

double venue_cpu_seconds(const venue *v) {
    clockid_t clock;
    struct timespec used = {0};
    ck_assert(clock_getcpuclockid(v->server->pid, &clock) == 0 && clock_gettime(clock, &used) == 0);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

double venue_bytes(const venue *v, const char *name) {
    return (double)process_figure(v->server->pid, name) * 1024;
}
