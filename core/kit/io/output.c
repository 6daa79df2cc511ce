#include "kit/io/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

enum { PRIVATELY = O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC };

/* Unlike a duplicate, the new descriptor has flags of its own. Returns it, or -1. */
static int reopen(int fd) {
    /* Opening the master side of a pseudo-terminal again would make another terminal. */
    unsigned number;
    if (isatty(fd) && ioctl(fd, TIOCGPTN, &number) == 0)
        return -1;
    char path[32];
    PRINT(path, "/proc/self/fd/%d", fd);
    int own = open(path, PRIVATELY);
    /* After `su` the terminal belongs to another user, but is still the controlling one. */
    return own < 0 && tcgetsid(fd) == getsid(0) ? open("/dev/tty", PRIVATELY) : own;
}

output output_open(int shared_fd) {
    struct stat about;
    /* Where writing is not allowed, the first write is left to say so. */
    if (fstat(shared_fd, &about) < 0 || (fcntl(shared_fd, F_GETFL) & O_ACCMODE) == O_RDONLY)
        return (output){.fd = shared_fd, .kind = OUTPUT_FILE};
    if (S_ISSOCK(about.st_mode))
        return (output){.fd = shared_fd, .kind = OUTPUT_SOCKET};
    bool is_pipe = S_ISFIFO(about.st_mode);
    if (!is_pipe && !isatty(shared_fd))
        return (output){.fd = shared_fd, .kind = OUTPUT_FILE};

    int own = reopen(shared_fd);
    if (own >= 0)
        return (output){.fd = own, .kind = OUTPUT_REOPENED};
    /* A terminal reports room as soon as it has any. */
    return (output){.fd = shared_fd, .kind = OUTPUT_POLLED, .portion = is_pipe ? PIPE_BUF : 1};
}

ssize_t output_write(const output *out, const char *bytes, size_t length) {
    if (out->kind == OUTPUT_SOCKET)
        return send(out->fd, bytes, length, MSG_DONTWAIT);
    if (out->kind != OUTPUT_POLLED)
        return write(out->fd, bytes, length);
    if (poll(&(struct pollfd){.fd = out->fd, .events = POLLOUT}, 1, 0) > 0)
        return write(out->fd, bytes, MIN(length, out->portion));
    errno = EAGAIN;
    return -1;
}

void output_close(output *out) {
    if (out->kind == OUTPUT_REOPENED)
        close(out->fd);
    *out = (output){.fd = -1};
}
