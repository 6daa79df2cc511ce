#include "journal.h"

#include "kit/io/files.h"
#include "kit/io/logfile.h"
#include "kit/io/logs.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MOST_HELD_BACK = 64 << 20, MOST_STRANDED = 32, RETRY_MS = 1000 };

struct journal {
    shelf *shelf;
    char *path; /* NULL until the file exists */
    char *title;
    int fd;
    buffer waiting;
    buffer writing;
    uv_fs_t request;
    uint64_t retry_at;
    struct timespec closed_at;
    bool in_flight;
    bool due;
    bool closing;
    bool given_up;
    TAILQ_ENTRY(journal) in_due;
    TAILQ_ENTRY(journal) in_stranded;
};

journal *journal_adopt(shelf *s, int fd, const char *path) {
    journal *j = mem_alloc(1, sizeof *j);
    *j = (journal){.shelf = s, .fd = fd, .path = path ? str_copy(path) : NULL};
    s->open++;
    return j;
}

journal *journal_begin(shelf *s, const char *title) {
    journal *j = journal_adopt(s, -1, NULL);
    j->title = str_copy(title);
    return j;
}

static void report(journal *j, const char *cause) {
    const parlor_host *host = j->shelf->host;
    char *text = str_format("%s; the game goes on", cause);
    host->fail(host, text);
    free(text);
    j->retry_at = uv_now(host->loop) + RETRY_MS;
}

/* Names sort by time, and no two of one run are alike. */
static char *next_name(shelf *s, const char *title) {
    int64_t now = unix_milliseconds();
    s->latest_name = MAX(now, s->latest_name + 1);
    char date[32];
    struct tm utc;
    time_t seconds = s->latest_name / 1000;
    strftime(date, sizeof date, "%Y-%m-%d_%H%M%S", gmtime_r(&seconds, &utc));
    return str_format("%s/%s.%03d_%s" LOG_ENDING, s->folder, date, (int)(s->latest_name % 1000),
                      title);
}

static void create_file(journal *j) {
    shelf *s = j->shelf;
    parlor_error error;
    int fd = PARLOR_EFULL;
    if (!s->folder)
        fd = FAIL(&error, "cannot keep a log: neither HOME nor XDG_DATA_HOME is set");
    else if (access(s->folder, F_OK) < 0 && make_folders(s->folder, &error) < 0)
        fd = FAIL(&error, "cannot keep a log: %s", error.message);
    while (fd == PARLOR_EFULL) {
        free(j->path);
        j->path = next_name(s, j->title);
        fd = logfile_create(j->path, &j->waiting, &error);
    }
    j->fd = fd;
    if (fd < 0)
        report(j, error.message);
    else
        buffer_clear(&j->waiting);
}

/* A game's last lines are written after the next game's log has been created. Dating the file back
 * keeps "the newest log" meaning the latest game. */
static void release(journal *j) {
    shelf *s = j->shelf;
    if (j->fd >= 0 && j->closed_at.tv_sec)
        futimens(j->fd, (struct timespec[]){{.tv_nsec = UTIME_OMIT}, j->closed_at});
    if (j->fd >= 0)
        close(j->fd);
    if (j->due)
        TAILQ_REMOVE(&s->due, j, in_due);
    buffer_free(&j->waiting);
    buffer_free(&j->writing);
    free(j->path);
    free(j->title);
    free(j);
    shelf_release(s);
}

void shelf_release(shelf *s) {
    if (--s->open == 0 && s->emptied)
        s->emptied(s);
}

/* What is left of a game that ended while the disk was full waits for room, until the exit. */
static void release_or_strand(journal *j) {
    shelf *s = j->shelf;
    bool unwritten =
        (j->waiting.length || j->writing.length) && !j->given_up && !s->emptied && s->folder;
    if (unwritten && s->stranded_count < MOST_STRANDED) {
        if (j->due)
            TAILQ_REMOVE(&s->due, j, in_due);
        j->due = false;
        TAILQ_INSERT_TAIL(&s->stranded, j, in_stranded);
        s->stranded_count++;
        return;
    }
    if (unwritten)
        s->host->fail(s->host, "too many logs wait to be written; later ones are cut short");
    release(j);
}

static void write_next(journal *j);

static void on_written(uv_fs_t *request) {
    journal *j = request->data;
    ssize_t written = request->result;
    uv_fs_req_cleanup(request);
    j->in_flight = false;
    if (written > 0) {
        buffer_consume(&j->writing, (size_t)written);
        write_next(j);
        return;
    }
    parlor_error error;
    set_error(&error, "cannot write the log %s: %s", j->path, strerror((int)-written));
    report(j, error.message);
    if (j->closing)
        release_or_strand(j);
}

static void write_next(journal *j) {
    if (j->in_flight)
        return;
    if (j->fd < 0 && j->waiting.length)
        create_file(j);
    if (j->fd >= 0 && !j->writing.length) {
        buffer_free(&j->writing);
        j->writing = j->waiting;
        j->waiting = (buffer){0};
    }
    if (j->writing.length) {
        uv_buf_t bytes = uv_buf_init((char *)buffer_text(&j->writing), (unsigned)j->writing.length);
        j->request.data = j;
        j->in_flight = true;
        uv_fs_write(j->shelf->host->loop, &j->request, j->fd, &bytes, 1, -1, on_written);
    } else if (j->closing) {
        release_or_strand(j);
    }
}

void journal_give_up(journal *j, const char *cause) {
    j->given_up = true;
    report(j, cause);
}

void journal_add(journal *j, const char *text) {
    if (!j->given_up && j->waiting.length > MOST_HELD_BACK)
        journal_give_up(j, "64 MiB of a log could not be written, so it ends here");
    if (j->given_up)
        return;
    buffer_add(&j->waiting, text);
    if (uv_now(j->shelf->host->loop) < j->retry_at)
        return;
    if (j->fd < 0) {
        create_file(j);
    } else if (!j->due) {
        j->due = true;
        TAILQ_INSERT_TAIL(&j->shelf->due, j, in_due);
    }
}

void journal_close(journal *j) {
    j->closing = true;
    if (!j->shelf->emptied)
        clock_gettime(CLOCK_REALTIME_COARSE, &j->closed_at);
    write_next(j);
}

static void retry_stranded(shelf *s) {
    for (size_t left = s->stranded_count; left; left--) {
        journal *j = TAILQ_FIRST(&s->stranded);
        if (!s->emptied && uv_now(s->host->loop) < j->retry_at)
            return;
        TAILQ_REMOVE(&s->stranded, j, in_stranded);
        s->stranded_count--;
        write_next(j);
    }
}

void shelf_flush(shelf *s) {
    retry_stranded(s);
    for (journal *j; (j = TAILQ_FIRST(&s->due));) {
        TAILQ_REMOVE(&s->due, j, in_due);
        j->due = false;
        write_next(j);
    }
}
