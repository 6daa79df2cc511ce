/* The thread that keeps the ledger true to the logs. It scans them at the start, which makes up for
 * a kill, and again when asked; and it keeps a host within its budget. */
#ifndef SCORES_SCANNER_H
#define SCORES_SCANNER_H

#include "scan/folder.h"

/* Start one with its first six fields, less the indexer's `cancelled`. */
typedef struct scanner {
    indexer indexer;
    bool serving;
    uint64_t budget;             /* in bytes, or 0 for none */
    void (*used)(void *user);    /* the score file; on the scanner's thread */
    void (*stopped)(void *user); /* on the loop, which must scanner_free */
    void *user;

    uv_thread_t thread;
    atomic_bool stopping;
    uv_mutex_t lock;
    uv_cond_t changed;
    bool has_glanced;
    uint64_t asked, finished; /* scans, so far; those that have failed count too */
    uint64_t asked_at;
    uint64_t retry_at;
    int status; /* of the latest */
    parlor_error error;
    bool wants_pruning;
    uint64_t pruning_at;
} scanner;

void scanner_start(scanner *s);

/* Any thread. */
void scanner_scan_again(scanner *s);
void scanner_prune_again(scanner *s);

/* Any thread; blocks. Returns 0, PARLOR_INCOMPLETE or PARLOR_BEHIND. */
int scanner_await(scanner *s, parlor_patience patience, parlor_error *error);

void scanner_stop(scanner *s);
void scanner_free(scanner *s);

#endif
