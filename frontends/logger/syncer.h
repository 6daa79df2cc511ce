/* Gets written logs onto the disk itself within about a second, so that a power cut loses no more.
 * It has a thread of its own, since nobody should wait for that. */
#ifndef LOGGER_SYNCER_H
#define LOGGER_SYNCER_H

#include "kit/io/mailbox.h"

enum { MOST_SYNCED_SINGLY = 8 };

typedef struct dirty_files {
    char *paths[MOST_SYNCED_SINGLY];
    size_t count;
    bool has_more; /* on the disk of the first, which is then synced as a whole */
} dirty_files;

typedef struct syncer {
    mailbox *mail;
    uv_thread_t thread;
    uv_mutex_t lock;
    uv_cond_t changed;
    dirty_files dirty;
    uint64_t due;
    bool stopping;
} syncer;

void syncer_start(syncer *s, mailbox *mail);

/* Any thread. For a file that has been written to, or a folder in which one has been made. */
void syncer_note(syncer *s, const char *path);

/* Syncs what is left. Blocks. */
void syncer_stop(syncer *s);

#endif
