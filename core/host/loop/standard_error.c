#include "host/loop/standard_error.h"

#include "kit/disk/files.h"
#include "kit/io/threads.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

enum { MOST_UNWRITTEN = 256 << 10, PATIENCE_NS = 500000000 };

/* A thread that is stuck in a write cannot be joined, so all this lasts as long as the process. */
static uv_once_t once = UV_ONCE_INIT;
static uv_mutex_t lock;
static uv_cond_t added, written;
static buffer unwritten;
static uint64_t dropped;
static bool is_running;

static void prepare(void) {
    uv_mutex_init(&lock);
    uv_cond_init(&added);
    uv_cond_init(&written);
}

/* Whole lines where it can, so that they do not mingle with those of other processes. */
static size_t next_piece(char piece[PIPE_BUF]) {
    size_t length = MIN(unwritten.length, PIPE_BUF);
    memcpy(piece, buffer_text(&unwritten), length);
    const char *newline = memrchr(piece, '\n', length);
    return newline ? (size_t)(newline + 1 - piece) : length;
}

static void keep_writing(void *unused) {
    uv_mutex_lock(&lock);
    for (;;) {
        while (!unwritten.length)
            uv_cond_wait(&added, &lock);
        char piece[PIPE_BUF];
        size_t length = next_piece(piece);
        uv_mutex_unlock(&lock);
        write_fully(STDERR_FILENO, piece, length);
        uv_mutex_lock(&lock);
        buffer_consume(&unwritten, length);
        if (dropped && !unwritten.length) {
            buffer_print(&unwritten, "%" PRIu64 " lines were dropped while nobody read them\n",
                         dropped);
            dropped = 0;
        }
        uv_cond_signal(&written);
    }
}

void standard_error_add(const char *lines) {
    uv_once(&once, prepare);
    uv_mutex_lock(&lock);
    if (dropped || unwritten.length > MOST_UNWRITTEN)
        dropped++;
    else
        buffer_add(&unwritten, lines);
    if (!is_running) {
        uv_thread_t thread;
        thread_start(&thread, keep_writing, NULL);
        pthread_detach(thread);
    }
    is_running = true;
    uv_cond_signal(&added);
    uv_mutex_unlock(&lock);
}

void standard_error_flush(void) {
    uv_once(&once, prepare);
    uv_mutex_lock(&lock);
    while (unwritten.length && uv_cond_timedwait(&written, &lock, PATIENCE_NS) == 0)
        continue;
    uv_mutex_unlock(&lock);
}
