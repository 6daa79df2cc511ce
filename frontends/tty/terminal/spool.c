#include "terminal/spool.h"

#include "kit/disk/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* The most that Linux grants by default. Only the part in use takes memory. */
enum { PIPE_BYTES = 1 << 20 };

int spool_open(spool *s, parlor_error *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0)
        return FAIL(error, "cannot open a pipe for the screen: %s", strerror(errno));
    /* A smaller pipe could fill up for good. Waiting for the terminal is the lesser evil. */
    if (fcntl(ends[1], F_SETPIPE_SZ, PIPE_BYTES) < 0)
        dup3(STDOUT_FILENO, ends[1], O_CLOEXEC);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    *s = (spool){fdopen(ends[1], "w"), ends[0], output_open(STDOUT_FILENO), {0}};
    return s->inlet ? 0 : FAIL(error, "cannot open a pipe for the screen: %s", strerror(errno));
}

void spool_close(spool *s) {
    if (!s->inlet)
        return;
    (void)fclose(s->inlet);
    close(s->outlet);
    output_close(&s->terminal);
    buffer_free(&s->backlog);
    *s = (spool){0};
}

static void empty_pipe(spool *s) {
    char bytes[8192];
    for (ssize_t got = sizeof bytes; got == sizeof bytes;) {
        got = read(s->outlet, bytes, sizeof bytes);
        buffer_append(&s->backlog, bytes, (size_t)MAX(got, 0));
    }
}

void spool_send(spool *s) {
    empty_pipe(s);
    while (s->backlog.length) {
        ssize_t sent = output_write(&s->terminal, buffer_text(&s->backlog), s->backlog.length);
        if (sent < 0 && (errno == EAGAIN || errno == EINTR))
            return;
        /* Any other failure is a hang-up, which the keyboard reports. */
        buffer_consume(&s->backlog, sent < 0 ? s->backlog.length : (size_t)sent);
    }
}

void spool_send_text(spool *s, const char *text) {
    write_fully(fileno(s->inlet), text, strlen(text));
    spool_send(s);
}

void spool_discard(spool *s) {
    empty_pipe(s);
    buffer_clear(&s->backlog);
}
