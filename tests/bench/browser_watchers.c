/* What a watcher in a browser costs the host, beside one on the TCP socket. Each kind of watcher
 * has a host of its own, which plays the same game. The hosts take turns, so that other work on the
 * machine falls on all alike. */
#include "support/figures.h"
#include "support/hosting.h"
#include "support/venue.h"
#include "support/web.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>

enum { TCP, LEAN, FULL, KINDS };
enum { ROUNDS = 9, MOVES_A_ROUND = 4, OPENING_MOVES = 60 };

static const char *const paths[KINDS] = {NULL, "/ws?lean", "/ws"};
static const char *const labels[KINDS] = {"TCP", "lean WebSocket", "full WebSocket"};

typedef struct member {
    stream *io;
    char tail[32]; /* of what it has read, in case a mark was cut in two */
    bool reached;
} member;

typedef struct audience {
    int kind;
    venue host;
    const char *site;
    int poller;
    member *members;
    size_t count;
    double bytes; /* read by the members, WebSocket headers included */
} audience;

static audience audience_open(int kind, size_t capacity, int size) {
    raise_descriptor_limit();
    process *server = START("serve", "--listen", "0", "--http", "0", "--max-http", "6000",
                            "--web-silence", "3600", "--max-commands", "10000000");
    audience a = {.kind = kind,
                  .host = {.server = server, .address = process_address(server)},
                  .site = web_site(server),
                  .poller = poller_open(),
                  .members = own(mem_alloc(capacity, sizeof(member)), free)};
    a.host.watchers = crowd_open();
    a.host.feed = venue_connect(&a.host, 0);
    stream_expect(a.host.feed, "tables");
    a.host.table =
        field(stream_ask(a.host.feed, textf("new 2048 size=%d seed=1", size), "seat"), "table");
    stream_expect(a.host.feed, "start");
    return a;
}

/* Each has a name of its own, as visitors to the lobby do. */
static void admit(audience *a) {
    const char *name = textf("name fan%zu", a->count), *watch = textf("watch %s", a->host.table);
    stream *s;
    if (a->kind == TCP) {
        s = venue_connect(&a->host, 0);
        stream_say(s, textf("%s\n%s", name, watch));
        stream_until(s, "{\"event\":\"state\"");
    } else {
        s = tab_connect_with_window(a->site, paths[a->kind], 0);
        tab_ask(s, name, "ok");
        tab_ask(s, watch, "state");
    }
    buffer_clear(&s->unread);
    poller_add(a->poller, s, a->count);
    a->members[a->count++].io = s;
}

/* Reads what is there. Returns how many members have met `mark` for the first time. */
static size_t read_some(audience *a, const char *mark, int patience) {
    static char bytes[1 << 17];
    struct epoll_event ready[256];
    size_t reached = 0;
    int count = epoll_wait(a->poller, ready, COUNT_OF(ready), patience);
    if (count <= 0 && patience)
        ck_abort_msg("a watcher never got %s", mark);
    for (int i = 0; i < count; i++) {
        member *m = &a->members[ready[i].data.u64];
        memcpy(bytes, m->tail, sizeof m->tail);
        ssize_t length =
            recv(m->io->from, bytes + sizeof m->tail, sizeof bytes - sizeof m->tail, 0);
        if (length <= 0)
            ck_abort_msg("a watcher was cut off");
        a->bytes += (double)length;
        memcpy(m->tail, bytes + length, sizeof m->tail);
        if (mark && !m->reached &&
            memmem(bytes, sizeof m->tail + (size_t)length, mark, strlen(mark))) {
            m->reached = true;
            reached++;
        }
    }
    return mark ? reached : (size_t)MAX(count, 0);
}

static void expect_everywhere(audience *a, const char *mark) {
    for (size_t i = 0; i < a->count; i++)
        a->members[i].reached = false;
    for (size_t lacking = a->count; lacking;)
        lacking -= read_some(a, mark, PATIENCE_MILLISECONDS);
}

/* Once the host has answered a ping, it has sent all that the last command caused. */
static void drain(audience *a) {
    stream_ask(a->host.feed, "ping", "pong");
    while (read_some(a, NULL, 0))
        continue;
}

static void play(audience *a) {
    buffer line = {0};
    while (!venue_play(&a->host, 1, &line))
        continue;
    expect_everywhere(a, textf("\"seq\":%s,", field(parse_json(own_text(&line)), "seq")));
    drain(a);
}

static const struct load {
    size_t watchers;
    int size;
} loads[] = {{400, 4}, {4000, 4}, {400, 8}, {4000, 8}};

TEST_EACH(deliveries, loads) {
    const struct load *load = &loads[_i];
    audience all[KINDS];
    for (audience *a = all; a < all + KINDS; a++) {
        *a = audience_open((int)(a - all), load->watchers, load->size);
        for (int i = 0; i < OPENING_MOVES; i++)
            play(a);
        while (a->count < load->watchers)
            admit(a);
    }
    for (audience *a = all; a < all + KINDS; a++) {
        play(a);
        a->bytes = 0;
    }
    double cpu[KINDS][ROUNDS], ratios[KINDS][ROUNDS];
    double deliveries = (double)load->watchers * MOVES_A_ROUND;
    for (int round = 0; round < ROUNDS; round++) {
        for (int kind = 0; kind < KINDS; kind++) {
            double began = venue_cpu_seconds(&all[kind].host);
            for (int i = 0; i < MOVES_A_ROUND; i++)
                play(&all[kind]);
            cpu[kind][round] = (venue_cpu_seconds(&all[kind].host) - began) / deliveries;
            ratios[kind][round] = cpu[kind][round] / cpu[TCP][round];
        }
    }
    for (int kind = 0; kind < KINDS; kind++) {
        double ratio = median(ratios[kind], ROUNDS);
        report(textf("%zu watch %dx%d, %s", load->watchers, load->size, load->size, labels[kind]),
               "%.1f us, %.2fx (rounds %.2f to %.2f); %.0f bytes, %.2fx",
               median(cpu[kind], ROUNDS) * 1e6, ratio, ratios[kind][0], ratios[kind][ROUNDS - 1],
               all[kind].bytes / deliveries / ROUNDS, all[kind].bytes / all[TCP].bytes);
    }
}

static double bytes_received(const stream *s) {
    struct tcp_info facts = {0};
    ck_assert_int_eq(getsockopt(s->from, IPPROTO_TCP, TCP_INFO, &facts, &(socklen_t){sizeof facts}),
                     0);
    return (double)facts.tcpi_bytes_received;
}

static const size_t crowds[] = {500, 5000};

/* They come one by one to a table where nobody moves. The bytes are all that they were sent, from
 * the handshake until a move has told each of them the last count. */
TEST_EACH(arrivals, crowds) {
    size_t count = crowds[_i];
    for (int kind = 0; kind < KINDS; kind++) {
        audience a = audience_open(kind, count, 4);
        double cpu = venue_cpu_seconds(&a.host), sent = 0;
        while (a.count < count) {
            admit(&a);
            while (read_some(&a, NULL, 0))
                continue;
        }
        play(&a);
        cpu = venue_cpu_seconds(&a.host) - cpu;
        for (size_t i = 0; i < count; i++)
            sent += bytes_received(a.members[i].io);
        report(textf("%zu arrive, %s", count, labels[kind]),
               "%.2f MB and %.0f ms of CPU: %.0f bytes and %.0f us each", sent / 1e6, cpu * 1e3,
               sent / (double)count, cpu * 1e6 / (double)count);
        process_kill(a.host.server, SIGKILL);
        for (size_t i = 0; i < count; i++)
            stream_close(a.members[i].io);
    }
}

/* The lobby shows 24 boards out of a list of 100 tables, which the host also gives to `list`. */
TEST(the_lobby) {
    enum { TABLES = 100, REQUESTS = 300 };
    audience a = audience_open(LEAN, 1, 8);
    for (int i = 1; i < TABLES; i++) {
        guest g = guest_arrive(a.host.server, "ada");
        guest_sit(&g, NEW_GAME);
    }
    for (int kind = TCP; kind < KINDS; kind++) {
        stream *tab = tab_connect_with_window(a.site, paths[kind == TCP ? LEAN : kind], 0);
        double cpu = venue_cpu_seconds(&a.host), before = bytes_received(tab);
        for (int i = 0; i < REQUESTS; i++)
            tab_ask(tab, kind == TCP ? "list" : "lobby", kind == TCP ? "tables" : "lobby");
        report(kind == TCP ? "list" : textf("lobby, %s", labels[kind]), "%.0f us and %.0f bytes",
               (venue_cpu_seconds(&a.host) - cpu) * 1e6 / REQUESTS,
               (bytes_received(tab) - before) / REQUESTS);
    }
}
