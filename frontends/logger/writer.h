/* Lines on their way into logs. The loop only appends to memory; one thread does all the writing,
 * in the order in which logs fall due. What cannot be written is kept, and tried again every
 * second: a log may end early, but it never has a hole. */
#ifndef LOGGER_WRITER_H
#define LOGGER_WRITER_H

#include "disk.h"

#include <parlor/storage.h>
#include <sys/queue.h>

TAILQ_HEAD(log_list, parlor_log);

struct parlor_log {
    struct writer *writer;
    char *name;      /* NULL if it cannot be read back */
    bool is_lasting; /* it takes game after game, until the writer stops */

    /* Under the writer's lock. */
    char game[PARLOR_ID]; /* the id of the one that is played into it, or "" */
    buffer waiting;
    struct log_list *queue; /* the due or the stuck; or NULL */
    bool is_added_to;       /* else it is only looked at, and must stay as it is */
    bool is_closing;
    bool is_failing;
    bool is_retried; /* it is failing, but not for good */
    bool is_given_up;
    parlor_secured *secured;
    void *user;
    TAILQ_ENTRY(parlor_log) in_queue;
    TAILQ_ENTRY(parlor_log) in_all;

    /* The writing thread's. */
    disk_file file;
    buffer writing;
};

typedef struct writer {
    disk disk;
    mailbox *mail;
    uv_thread_t thread;
    uint64_t prepare_at;         /* that thread's: when next to look whether the reserve can grow */
    void (*stopped)(void *user); /* set once it is to stop */
    void *user;

    uv_mutex_t lock;
    uv_cond_t fallen_due;
    uv_cond_t released; /* a closing log has been freed, or has failed */
    struct log_list all, due, stuck;
    uint64_t retry_at;
    size_t unwritten;    /* bytes in all logs */
    size_t retried;      /* logs */
    const char *trouble; /* of the one that failed last, as parlor_health gives it */
    const char *folder_trouble;
    uint64_t look_due; /* THREAD_NEVER unless this is a host */
} writer;

void writer_start(writer *w, const parlor_host *host, mailbox *mail);

/* Takes over `name` and `path`, which may be NULL. Its file is made with its first lines. */
parlor_log *writer_begin(writer *w, char *name, char *path);

/* Likewise, for a file that exists or is to be created now. Any thread; blocks.
 * Returns 0, PARLOR_EFULL or PARLOR_EFAIL. */
int writer_reopen(writer *w, char *name, char *path, bool create, parlor_log **opened,
                  parlor_error *error);

/* Has a new game claimed before its first lines are written. `id` may be "". */
void writer_assign(parlor_log *log, const char *id);

/* These are calls of parlor_journal, where they are described. */
int writer_claim(parlor_log *log, const char *id, parlor_error *error);
void writer_append(parlor_log *log, const char *lines);
void writer_secure(parlor_log *log, parlor_secured *done, void *user);
void writer_close(parlor_log *log);

/* As parlor_health's. */
const char *writer_trouble(writer *w);

/* Starts on what has been appended. Call it once per turn of the loop. */
void writer_flush(writer *w);

/* Has everything tried once more, and then calls `stopped` on the loop, which must writer_free. */
void writer_stop(writer *w, void (*stopped)(void *user), void *user);
void writer_free(writer *w);

#endif
