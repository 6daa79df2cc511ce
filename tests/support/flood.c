#include "support/flood.h"

#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/socket.h>

enum { BURST = 2000, PER_SECOND = 500, HEAD = 128 };

struct flood {
    stream *io;
    const char *round, *answer;
    pthread_t thread;
    atomic_bool stopping;
    atomic_size_t answers;
    char head[HEAD]; /* of the line that is coming in; a review's is megabytes long */
    size_t head_length;
    char refusal[HEAD];
};

static void end_line(flood *f) {
    f->head[f->head_length] = '\0';
    f->head_length = 0;
    if (strstr(f->head, f->answer))
        f->answers++;
    else if (strstr(f->head, "{\"event\":\"error\"") && !strstr(f->head, "illegal-move"))
        PRINT(f->refusal, "%s", f->head);
}

static void receive(flood *f) {
    char bytes[1 << 16];
    ssize_t count = recv(f->io->from, bytes, sizeof bytes, 0);
    if (count <= 0)
        PRINT(f->refusal, "the host has closed the connection");
    for (const char *next = bytes, *end = bytes + MAX(count, 0); next < end;) {
        const char *newline = memchr(next, '\n', (size_t)(end - next));
        size_t kept = MIN((size_t)((newline ? newline : end) - next), HEAD - 1 - f->head_length);
        memcpy(f->head + f->head_length, next, kept);
        f->head_length += kept;
        if (newline)
            end_line(f);
        next = newline ? newline + 1 : end;
    }
}

static void *keep_flooding(void *user) {
    flood *f = user;
    size_t rounds = 0, commands = count_of(f->round, "\n");
    buffer unsent = {0};
    for (double began = now_milliseconds(); !f->stopping && !*f->refusal;) {
        size_t allowed = BURST + (size_t)((now_milliseconds() - began) * PER_SECOND / 1000);
        for (; (rounds + 1) * commands <= allowed; rounds++)
            buffer_add(&unsent, f->round);
        ssize_t sent = unsent.length ? send(f->io->to, buffer_text(&unsent), unsent.length, 0) : 0;
        buffer_consume(&unsent, (size_t)MAX(sent, 0));
        if (poll(&(struct pollfd){.fd = f->io->from, .events = POLLIN}, 1, 1000 / PER_SECOND) > 0)
            receive(f);
    }
    buffer_free(&unsent);
    return NULL;
}

flood *flood_start(stream *s, const char *round, const char *answer) {
    flood *f = own(mem_alloc(1, sizeof *f), free);
    f->io = s;
    f->round = round;
    f->answer = textf("{\"event\":\"%s\"", answer);
    ck_assert_int_eq(pthread_create(&f->thread, NULL, keep_flooding, f), 0);
    return f;
}

size_t flood_answers(const flood *f) {
    return f->answers;
}

void flood_stop(flood *f) {
    f->stopping = true;
    pthread_join(f->thread, NULL);
    stream_close(f->io);
    ck_assert_msg(!*f->refusal, "the flood was turned down: %s", f->refusal);
}
