/* Records on their way into the score file. The loop only copies them into memory, where a later
 * one for the same game replaces the earlier; a thread writes them, many to a transaction. What
 * cannot be written is kept and tried again on a timer. */
#ifndef SCORES_BACKLOG_H
#define SCORES_BACKLOG_H

#include "batch.h"
#include "database.h"

#include <parlor/vitals.h>

/* Start one with its first five fields. */
typedef struct backlog {
    database *db;
    uint64_t shortest_rest; /* milliseconds between two writes that nobody waits for */
    void (*written)(void *user, bool dropped_some); /* on any thread */
    void (*stopped)(void *user);                    /* on the loop, which must backlog_free */
    void *user;

    parlor_health health;
    uv_thread_t thread;
    uv_mutex_t writing; /* held for a whole write; taken before `lock` */
    char *notes;
    uint64_t locked_since; /* 0 unless the file was locked at the latest try */

    uv_mutex_t lock;
    uv_cond_t changed;
    batch waiting;
    uint64_t due; /* by thread_now */
    uint64_t rest_due;
    uint64_t written_at;
    bool dropped_some; /* for want of room; their logs have them */
    struct awaiter *awaiters;
    size_t awaiter_count, awaiter_capacity;
    int status; /* of the latest write */
    parlor_error error;
    const char *trouble; /* of that write, as parlor_health gives it */
    const char *folder_trouble;
    uint64_t look_due;
    bool stopping;
} backlog;

void backlog_start(backlog *b);

/* These are calls of parlor_ledger, where they are described. */
void backlog_put(backlog *b, const parlor_record *record);
void backlog_secure(backlog *b, parlor_secured *done, void *user);

/* Any thread; blocks. Writes what waits, unless that has only just failed. Returns false, with the
 * cause, if something is left. */
bool backlog_flush(backlog *b, parlor_error *error);

/* Any thread. Says that the file has been used, so that it is closed once it lies idle. */
void backlog_note_use(backlog *b);

/* Has what waits written, or put in notes. */
void backlog_stop(backlog *b);
void backlog_free(backlog *b);

#endif
