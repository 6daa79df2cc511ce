/* Reads logs through a follower: all of one, one game of several, or just the end of a long game.
 * These calls block, need constant memory and suit any thread. */
#ifndef PROTOCOL_LOG_READER_H
#define PROTOCOL_LOG_READER_H

#include "protocol/follow.h"

#include <sys/types.h>

/* Returns 0 to go on, 1 to stop early, or a negative code. */
typedef int step_visitor(void *user, const follower *f, uint64_t line, parlor_error *error);

/* Follows a log, or standard input for "-". Returns 0; 1 if its last line is torn, with a warning
 * in `error`; or a negative code. */
int follow_file(follower *f, const char *path, step_visitor *visit, void *user,
                parlor_error *error);

/* Whole lines of an open log. */
typedef struct log_span {
    const char *path; /* borrowed */
    int fd;
    off_t from;
    off_t to; /* -1 for as far as it goes */
    uint64_t lines_before;
    bool is_all;
} log_span;

/* Opens the part of a log that has the game with that id, or its last game if `id` is NULL. If the
 * log is known to hold one game `alone`, it is not searched. Returns 0, and the caller closes `fd`;
 * or PARLOR_EFAIL. */
int log_open_game(catalog *plugins, const char *path, const char *id, bool alone, log_span *game,
                  parlor_error *error);

/* Each returns as follow_file does. */
int follow_span(follower *f, const log_span *span, step_visitor *visit, void *user,
                parlor_error *error);

/* Follows a game's `start`, and as much of its end as undo can reach. What lies between is skipped,
 * and visited as one `state`. The visitor may be taken back to the `start` and begin again. */
int follow_end_of_game(follower *f, const log_span *game, step_visitor *visit, void *user,
                       parlor_error *error);

/* The same, but it follows only that many bytes of the end, whatever lies before them. */
int follow_tail(follower *f, const log_span *game, off_t length, step_visitor *visit, void *user,
                parlor_error *error);

/* Appends the span's text. Returns 0 or PARLOR_EFAIL. */
int log_copy_span(const log_span *span, buffer *text, parlor_error *error);

/* The `read` of a parlor_log_reader. */
int log_read_records(catalog *plugins, const char *path, bool glance, const atomic_bool *cancelled,
                     parlor_record_taker *take, void *user, parlor_error *error);

#endif
