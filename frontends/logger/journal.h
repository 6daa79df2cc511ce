/* Lines on their way into one log. Writes happen off the loop thread, one at a time, since two can
 * overtake each other. What cannot be written is kept and tried again: a log never skips. */
#ifndef LOGGER_JOURNAL_H
#define LOGGER_JOURNAL_H

#include "kit/base/buffer.h"
#include "kit/io/handles.h"

#include <parlor/service.h>
#include <sys/queue.h>

typedef struct journal journal;

/* All the journals of one logger. */
typedef struct shelf {
    const parlor_host *host;
    char *folder; /* for new logs; NULL if the user has no home */
    TAILQ_HEAD(, journal) due;
    TAILQ_HEAD(, journal) stranded; /* closed, but not yet all written */
    size_t stranded_count;
    size_t open;
    int64_t latest_name;              /* the time in the newest log's name */
    void (*emptied)(struct shelf *s); /* if set, called when the last journal has closed */
} shelf;

/* Takes over a claimed file. */
journal *journal_adopt(shelf *s, int fd, const char *path);

/* For a new log in the shelf's folder, which is created with its first line. */
journal *journal_begin(shelf *s, const char *title);

void journal_add(journal *j, const char *text);

/* Tells the user, and ignores further lines: a log may end early, but it never has a hole. */
void journal_give_up(journal *j, const char *cause);

/* Writes the rest, closes the file and frees the journal, now or later. */
void journal_close(journal *j);

/* Takes back one count of `open`. */
void shelf_release(shelf *s);

/* Starts writing what has been added. Call it once per turn of the loop. */
void shelf_flush(shelf *s);

#endif
