#include "http/downloads.h"

#include "http/response.h"
#include "kit/disk/logs.h"
#include "web.h"

#include <fcntl.h>
#include <parlor/hosting.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_IN_ALL = 64, MOST_PER_PEER = 4 };

/* Lasts until the host has answered and the connection has gone. */
typedef struct download {
    web *web;
    connection *connection; /* NULL once that has gone */
    bool is_awaited;
    char peer[ADDRESS_TEXT];
    char id[PARLOR_ID];
    char name[PARLOR_ID + sizeof LOG_ENDING];
    LIST_ENTRY(download) in_all;
} download;

static void close_if_idle(web *w) {
    const download *d;
    LIST_FOREACH (d, &w->downloads.all, in_all)
        if (d->is_awaited)
            return;
    if (w->downloads.closed)
        w->downloads.closed(w);
}

static void free_if_done(download *d) {
    if (d->connection || d->is_awaited)
        return;
    LIST_REMOVE(d, in_all);
    free(d);
}

static void send_log(connection *c, const char *name, int fd) {
    char *saving = str_format("Content-Disposition: attachment; filename=\"%s\"\r\n", name);
    off_t size = lseek(fd, 0, SEEK_END);
    lseek(fd, 0, SEEK_SET);
    http_respond_with_file(
        c, &(response){200, "application/jsonl", saving, NULL, (size_t)MAX(size, 0), CACHE_NEVER},
        fd);
    free(saving);
}

static int open_local_log(const parlor_host *host, const char *name) {
    if (host->serving || !host->data_folder || !str_ends_with(name, LOG_ENDING))
        return -1;
    char *folder = logs_folder(host->data_folder);
    char *path = str_format("%s/%s", folder, name);
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    free(path);
    free(folder);
    struct stat facts;
    if (fd < 0 || (fstat(fd, &facts) == 0 && S_ISREG(facts.st_mode)))
        return fd;
    close(fd);
    return -1;
}

void download_local_log(connection *c, const char *name) {
    int fd = open_local_log(c->web->host, name);
    if (fd < 0)
        http_refuse(c, 404, "There is no such log.");
    else
        send_log(c, name, fd);
}

static void on_log(void *user, int fd, const char *why) {
    download *d = user;
    web *w = d->web;
    d->is_awaited = false;
    if (d->connection && fd >= 0)
        send_log(d->connection, d->name, fd);
    else if (d->connection)
        http_refuse(d->connection, fd == PARLOR_EINVAL ? 404 : 503, why);
    else if (fd >= 0)
        close(fd);
    free_if_done(d);
    close_if_idle(w);
}

static bool refused_as_too_many(connection *c) {
    size_t in_all = 0, from_peer = 0;
    const download *d;
    LIST_FOREACH (d, &c->web->downloads.all, in_all) {
        in_all++;
        from_peer += *c->peer && str_equal(d->peer, c->peer);
    }
    if (in_all < MOST_IN_ALL && from_peer < MOST_PER_PEER)
        return false;
    bool is_own_fault = from_peer >= MOST_PER_PEER;
    const char *why = is_own_fault ? "One address may fetch four logs at a time."
                                   : "The host is sending too many logs; try again soon.";
    c->web->vitals->refused(c->web->vitals, "download");
    http_respond(c, &(response){is_own_fault ? 429 : 503, "text/plain", "Retry-After: 1\r\n", why,
                                strlen(why), CACHE_NEVER});
    return true;
}

void download_hosted_log(connection *c, const char *name) {
    const parlor_host *host = c->web->host;
    parlor_hosting *hosting = host->serving ? host->extension(host, PARLOR_HOSTING) : NULL;
    if (!hosting) {
        http_refuse(c, 404, "Only the games of parlor serve have such an address.");
        return;
    }
    if (refused_as_too_many(c))
        return;
    download *d = c->download = mem_alloc(1, sizeof *d);
    *d = (download){.web = c->web, .connection = c, .is_awaited = true};
    PRINT(d->peer, "%s", c->peer);
    PRINT(d->id, "%.*s", (int)strcspn(name, "."), name);
    PRINT(d->name, "%s", name);
    LIST_INSERT_HEAD(&c->web->downloads.all, d, in_all);
    hosting->export_log(hosting, d->id, on_log, d);
}

void download_abandon(connection *c) {
    if (!c->download)
        return;
    c->download->connection = NULL;
    free_if_done(c->download);
}

void downloads_close(web *w, void (*closed)(void *web)) {
    w->downloads.closed = closed;
    close_if_idle(w);
}
