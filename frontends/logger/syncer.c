#include "syncer.h"

#include "kit/base/common.h"
#include "kit/io/threads.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DELAY_MS = 500 };

/* Returns false for a file that has gone, which needs no syncing. Some kinds cannot have it. */
static bool sync_path(syncer *s, const char *path, int (*sync_descriptor)(int fd)) {
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return false;
    if (sync_descriptor(fd) < 0 && errno != EINVAL && errno != EROFS) {
        parlor_error error;
        set_error(&error, "cannot get %s onto the disk: %s", path, strerror(errno));
        mailbox_fail(s->mail, error.message);
    }
    close(fd);
    return true;
}

static void sync_all(syncer *s, const dirty_files *dirty) {
    for (size_t i = 0; i < dirty->count; i++) {
        if (!dirty->has_more)
            sync_path(s, dirty->paths[i], fsync);
        else if (sync_path(s, dirty->paths[i], syncfs))
            break;
    }
    for (size_t i = 0; i < dirty->count; i++)
        free(dirty->paths[i]);
}

static void keep_syncing(void *user) {
    syncer *s = user;
    uv_mutex_lock(&s->lock);
    while (s->dirty.count || !s->stopping) {
        if (!s->dirty.count || (!s->stopping && thread_now() < s->due)) {
            thread_wait_until(&s->changed, &s->lock, s->dirty.count ? s->due : THREAD_NEVER);
            continue;
        }
        dirty_files taken = s->dirty;
        s->dirty = (dirty_files){0};
        uv_mutex_unlock(&s->lock);
        sync_all(s, &taken);
        uv_mutex_lock(&s->lock);
    }
    uv_mutex_unlock(&s->lock);
}

void syncer_start(syncer *s, mailbox *mail) {
    *s = (syncer){.mail = mail};
    uv_mutex_init(&s->lock);
    uv_cond_init(&s->changed);
    thread_start(&s->thread, keep_syncing, s);
}

void syncer_note(syncer *s, const char *path) {
    uv_mutex_lock(&s->lock);
    dirty_files *dirty = &s->dirty;
    if (!dirty->count) {
        s->due = thread_now() + DELAY_MS;
        uv_cond_signal(&s->changed);
    }
    bool known = dirty->has_more;
    for (size_t i = 0; !known && i < dirty->count; i++)
        known = str_equal(dirty->paths[i], path);
    if (!known && dirty->count < MOST_SYNCED_SINGLY)
        dirty->paths[dirty->count++] = str_copy(path);
    else if (!known)
        dirty->has_more = true;
    uv_mutex_unlock(&s->lock);
}

void syncer_stop(syncer *s) {
    uv_mutex_lock(&s->lock);
    s->stopping = true;
    uv_cond_signal(&s->changed);
    uv_mutex_unlock(&s->lock);
    uv_thread_join(&s->thread);
    uv_cond_destroy(&s->changed);
    uv_mutex_destroy(&s->lock);
}
